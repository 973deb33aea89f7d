#include "rules/log/explain.h"

#include "base/pattern.h"
#include "rules/log/facts.h"

enum { MOST_FINDINGS = 4 };

typedef struct {
    const Symptom *symptom;
    const Sighting *sighting;
} Candidate;
typedef VEC(Candidate) CandidateList;

static bool conditions_hold(const Symptom *symptom, const Facts *facts) {
    VEC_EACH (const Text, name, symptom->when)
        if (!fact(facts, *name)) return false;
    VEC_EACH (const Text, name, symptom->unless)
        if (fact(facts, *name)) return false;
    return true;
}

static bool outranks(Candidate a, Candidate b) {
    return a.symptom->weight != b.symptom->weight ? a.symptom->weight > b.symptom->weight
                                                  : a.sighting->line < b.sighting->line;
}

static CandidateList ranked(const Explainer *explainer, Sightings sightings, const Facts *facts) {
    CandidateList list = {0};
    for (size_t i = 0; i < explainer->knowledge->symptoms.len; i++) {
        Candidate candidate = {&explainer->knowledge->symptoms.items[i], &sightings.symptoms[i]};
        if (!candidate.sighting->found || !conditions_hold(candidate.symptom, facts)) continue;
        Candidate *slot = VEC_ADD(explainer->arena, list);
        for (; slot > list.items && outranks(candidate, slot[-1]); slot--) slot[0] = slot[-1];
        *slot = candidate;
    }
    return list;
}

static void add_steps(const Facts *facts, TextList steps, TextList *lines) {
    VEC_EACH (const Text, step, steps) text_list_add_new(facts->arena, lines, facts_fill(facts, *step));
}

static Finding finding_of(const Explainer *explainer, const Facts *facts, const Symptom *symptom,
                          const char *quote) {
    Arena *arena = explainer->arena;
    const Cause *cause = manifests_cause(explainer->manifests, symptom->cause);
    const Remedy *remedy = knowledge_remedy(explainer->knowledge, symptom->cause);
    Finding finding = {
        symptom->cause, remedy && remedy->warning ? SEVERITY_WARNING : SEVERITY_ERROR,
        .summary = text_or(facts_fill(facts, symptom->summary), cause ? cause->meaning : symptom->cause)};
    TextList fix = {0};
    text_list_add_new(arena, &finding.evidence, quote);
    add_steps(facts, symptom->fix, &fix);
    if (remedy) {
        add_steps(facts, remedy->notes, &finding.evidence);
        add_steps(facts, remedy->fix, &fix);
    } else {
        VEC_PUSH(arena, fix,
                 text_or(cause ? cause->fix : NULL,
                         "This shows whether it applies to a machine, with the commands that mend "
                         "it:\n" FIX_COMMAND_INDENT "cudaenv doctor"));
    }
    finding.fix = text_join(arena, fix, "\n");
    finding.needs_admin = pattern_matches("^" FIX_COMMAND_INDENT "(?:.*\\| )?sudo ", finding.fix);
    return finding;
}

/* The symptom as the rest of the log makes it out. */
static Symptom decided(const Knowledge *knowledge, Facts *facts, Symptom symptom) {
    if (symptom.decide == DECIDE_ARCHITECTURE && facts_say_dropped(facts)) fact_add(facts, "dropped", "yes");
    VEC_EACH (const Refinement, refinement, knowledge->refinements)
        if (text_equals(refinement->from, symptom.cause) && fact(facts, refinement->when))
            return (Symptom){refinement->cause, symptom.weight, .summary = refinement->summary};
    return symptom;
}

static const char *quote_of(Arena *arena, const Sighting *sighting) {
    return text_format(arena, "line %llu: %s", (unsigned long long)sighting->line,
                       text_printable(arena, sighting->quote));
}

/* Doctor's fix for the same cause is made for this very machine, so it beats a general one. */
static void add_machine_findings(const Explainer *explainer, FindingList *findings) {
    Arena *arena = explainer->arena;
    const Remedy *remedy = knowledge_remedy(explainer->knowledge, findings->items[0].id);
    VEC_EACH (const Finding, own, explainer->machine->findings) {
        Finding *same = findings_find(*findings, own->id), related = *own;
        if (own->severity == SEVERITY_INFO) continue;
        related.summary = text_format(arena, "On this machine: %s", own->summary);
        if (same) {
            VEC_PUSH(arena, same->evidence, related.summary);
            VEC_EACH (const Text, line, own->evidence) VEC_PUSH(arena, same->evidence, *line);
            same->fix = own->fix;
            same->fixable = own->fixable;
            same->needs_admin = own->needs_admin;
        } else if (remedy && remedy->here && pattern_matches(remedy->here, own->id)) {
            VEC_PUSH(arena, *findings, related);
        }
    }
}

static const char *describe(Arena *arena, const Snapshot *machine) {
    const Toolkit *toolkit = snapshot_active_toolkit(machine);
    const Compiler *compiler = snapshot_active_compiler(machine);
    bool has_driver = machine->driver && version_known(machine->driver->version);
    TextList parts = {0};
    VEC_PUSH(arena, parts, machine->gpus.len ? gpu_title(arena, machine->gpus.items) : "no GPU");
    if (has_driver) VEC_PUSH(arena, parts, text_format(arena, "driver %s", machine->driver->version.text));
    VEC_PUSH(arena, parts,
             toolkit ? text_format(arena, "CUDA %s", text_or(toolkit->version.text, "of unknown version"))
                     : "no toolkit");
    if (toolkit && compiler && compiler->kind) VEC_PUSH(arena, parts, compiler_title(arena, compiler));
    return text_format(arena, "The advice is for this machine (%s). For another's log, add --no-detect.",
                       text_join(arena, parts, ", "));
}

static const char *first_error(const Explainer *explainer, Sightings sightings) {
    for (size_t i = 0; i < explainer->knowledge->clues.len; i++)
        if (sightings.clues[i].found && text_equals(explainer->knowledge->clues.items[i].name, "first_error"))
            return quote_of(explainer->arena, &sightings.clues[i]);
    return NULL;
}

/* A lighter symptom is a consequence of the first, and so is any other on a line that is explained. */
static bool stands_alone(CandidateList list, const Candidate *candidate) {
    for (const Candidate *earlier = list.items; earlier < candidate; earlier++)
        if (earlier->sighting->line == candidate->sighting->line) return false;
    return candidate == list.items || (candidate->symptom->weight >= WEIGHT_DIRECT &&
                                       candidate->symptom->weight == list.items->symptom->weight);
}

Explanation explain_log(const Explainer *explainer, Sightings sightings) {
    Arena *arena = explainer->arena;
    const Knowledge *knowledge = explainer->knowledge;
    Facts whole = facts_of_log(arena, explainer->manifests, knowledge, sightings, (TextList){0});
    CandidateList list = ranked(explainer, sightings, &whole);
    Explanation explanation = {.lines = sightings.lines, .understood = list.len > 0};
    const Snapshot *machine = explainer->machine && list.len ? &explainer->machine->snapshot : NULL;
    VEC_EACH (const Candidate, candidate, list) {
        if (explanation.findings.len == MOST_FINDINGS || !stands_alone(list, candidate)) continue;
        Facts facts =
            facts_of_log(arena, explainer->manifests, knowledge, sightings, candidate->sighting->groups);
        if (pattern_matches("^(?:toolkit|compiler|build|vs)\\.", candidate->symptom->cause))
            fact_add(&facts, "building", "yes");
        const char *foreign = machine && candidate == list.items ? facts_contradict(&facts, machine) : NULL;
        if (foreign) {
            explanation.aside = text_format(arena, "The advice goes by the log alone, since %s.", foreign);
            machine = NULL;
        }
        facts_complete(&facts, machine);
        Symptom symptom = decided(knowledge, &facts, *candidate->symptom);
        if (!findings_find(explanation.findings, symptom.cause))
            VEC_PUSH(arena, explanation.findings,
                     finding_of(explainer, &facts, &symptom, quote_of(arena, candidate->sighting)));
    }
    if (machine && explanation.findings.len) {
        add_machine_findings(explainer, &explanation.findings);
        explanation.aside = describe(arena, machine);
    }
    if (!list.len) explanation.unexplained = first_error(explainer, sightings);
    return explanation;
}

Finding explain_cause(const Explainer *explainer, const char *id, const char *summary, TextList clues) {
    Facts facts = facts_of_log(explainer->arena, explainer->manifests, explainer->knowledge, (Sightings){0},
                               (TextList){0});
    if (explainer->on_windows) fact_add(&facts, "windows", "yes");
    VEC_EACH (const Text, clue, clues) fact_add(&facts, *clue, "yes");
    Finding finding = finding_of(explainer, &facts, &(Symptom){id, .summary = summary}, NULL);
    finding.severity = SEVERITY_INFO;
    return finding;
}
