/* Works out the commands that make would run on a clean tree, and from them what it builds. */
#include "facts/project/make.h"

#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

enum { LONGEST_CHAIN = 3 };

static const char BUILT_IN[] = "CC = cc\nCXX = g++\nAR = ar\nRM = rm -f\nMAKE = make\n"
                               "CFLAGS =\nCXXFLAGS =\nCPPFLAGS =\nLDFLAGS =\nLDLIBS =\nTARGET_ARCH =\n";
static const char BUILT_IN_RULES[] = "%.o: %.c\n\t$(CC) $(CFLAGS) $(CPPFLAGS) -c -o $@ $<\n"
                                     "%.o: %.cc\n\t$(CXX) $(CXXFLAGS) $(CPPFLAGS) -c -o $@ $<\n"
                                     "%.o: %.cpp\n\t$(CXX) $(CXXFLAGS) $(CPPFLAGS) -c -o $@ $<\n"
                                     "%: %.o\n\t$(CC) $(LDFLAGS) $^ $(LDLIBS) -o $@\n";

typedef struct {
    UnitList units;
    bool device_link, certain, linked;
} Object;

typedef struct {
    Make *make;
    Map made, objects;
    VEC(Object *) all_objects;
} Run;

/* As make would spell it, or NULL when there is no such file. */
static const char *existing(Make *make, const char *name) {
    if (project_file(make->project, make->folder, name, false)) return name;
    VEC_EACH (const Text, folder, make->search_path) {
        const char *path = text_format(make->arena, "%s/%s", *folder, name);
        if (project_spend(make->project, strlen(path)) &&
            project_file(make->project, make->folder, path, false))
            return path;
    }
    return NULL;
}

static bool find_pattern(Make *make, const char *target, int chain, Rule *found);

static bool can_be_had(Make *make, const char *name, int chain) {
    return map_get(&make->rules, name) || existing(make, name) ||
           (chain < LONGEST_CHAIN && find_pattern(make, name, chain + 1, &(Rule){0}));
}

/* The shortest stem wins, and then the first rule. */
static bool find_pattern(Make *make, const char *target, int chain, Rule *found) {
    Arena *arena = make->arena;
    *found = (Rule){0};
    VEC_EACH (const Rule, rule, make->patterns) {
        if (!project_spend(make->project, 2 * strlen(target))) return false;
        const char *name = strchr(rule->target, '/') ? target : path_name(target);
        const char *stem = make_stem(arena, rule->target, name);
        bool matches_anything = text_equals(rule->target, "%");
        if (!stem || !rule->recipe->len || (matches_anything && (chain > 1 || strchr(name, '.')))) continue;
        Rule match = {target, text_format(arena, "%.*s%s", (int)(name - target), target, stem),
                      .recipe = rule->recipe, .certain = rule->certain};
        bool fits = !found->stem || strlen(match.stem) < strlen(found->stem) || !found->certain;
        for (size_t i = 0; fits && i < rule->needs.len; i++) {
            const char *need = rule->needs.items[i];
            if (strchr(need, '%')) {
                need = text_format(arena, "%.*s%s", (int)(name - target), target,
                                   make_with_stem(arena, need, stem));
                fits = can_be_had(make, need, chain);
            }
            VEC_PUSH(arena, match.needs, need);
        }
        if (!fits) continue;
        match.certain &= !found->stem || found->certain;
        *found = match;
    }
    return found->stem;
}

static void add_object(Run *run, const CompilerRun *command, const char *folder, bool certain) {
    Make *make = run->make;
    Arena *arena = make->arena;
    for (size_t i = 0; i < command->units.len + command->device_links; i++) {
        Object *object = ARENA_NEW(arena, Object);
        *object = (Object){.device_link = command->device_links, .certain = certain};
        const char *output = command->output;
        if (i < command->units.len) {
            const char *name = path_name(command->units.items[i].path), *dot = strrchr(name, '.');
            VEC_PUSH(arena, object->units, command->units.items[i]);
            if (!output) output = text_format(arena, "%.*s.o", dot ? (int)(dot - name) : 0, name);
        }
        const char *path = project_resolve(make->project, folder, text_or(output, "a_dlink.o"));
        /* Where two commands may make one object, neither is sure to. */
        Object *rival = path ? map_get(&run->objects, path) : NULL;
        if (rival && !certain)
            VEC_EACH (Unit, unit, object->units) unit->certain = false;
        if (path) map_set(&run->objects, path, object);
        VEC_PUSH(arena, run->all_objects, object);
    }
}

static void add_link(Run *run, const CompilerRun *command, const char *folder, Place place, bool certain) {
    Make *make = run->make;
    Arena *arena = make->arena;
    Product product = {is_known(command->output) ? path_name(command->output) : "the program",
                       .system = SYSTEM_MAKE,
                       .kind = command->shared ? PRODUCT_SHARED : PRODUCT_PROGRAM,
                       .place = place,
                       .link_place = place,
                       .certain = certain,
                       .units = command->units,
                       .links_runtime = command->tool != TOOL_HOST,
                       .lacks_device_link = command->tool == TOOL_HOST};
    size_t leading = command->units.len ? command->inputs_before_units : command->inputs.len;
    while (command->tool == TOOL_HOST && !command->any_order && product.early_libraries < leading &&
           text_starts_with(command->inputs.items[product.early_libraries], "-l"))
        product.early_libraries++;
    VEC_EACH (const Text, input, command->inputs) {
        const char *path = project_resolve(make->project, folder, *input);
        Object *object = path ? map_get(&run->objects, path) : NULL;
        if (!object) {
            VEC_PUSH(arena, product.libraries, *input);
            product.lacks_device_link &= text_starts_with(*input, "-l");
            continue;
        }
        object->linked = true;
        product.lacks_device_link &= !object->device_link;
        VEC_EACH (const Unit, unit, object->units) {
            VEC_PUSH(arena, product.units, *unit);
            product.units.items[product.units.len - 1].certain &= is_certain(*input);
        }
    }
    if (make->opaque) VEC_PUSH(arena, product.libraries, UNKNOWN);
    VEC_PUSH(arena, make->project->result.products, product);
}

/* A plain `make` in another folder makes that folder's Makefile as sure as this one. */
static void note_submake(Make *make, TextList command, const char *folder) {
    size_t rest = 1;
    if (command.len > 2 && text_equals(command.items[1], "-C")) {
        folder =
            is_certain(command.items[2]) ? project_resolve(make->project, folder, command.items[2]) : NULL;
        rest = 3;
    }
    if (!folder ||
        (rest < command.len && (rest + 1 < command.len || !text_equals(command.items[rest], "all"))))
        return;
    const char *path = path_join(make->arena, folder, "Makefile");
    if (project_spend(make->project, make->project->result.build_files.len))
        VEC_EACH (BuildFile, file, make->project->result.build_files)
            file->primary |= make->project->primary && text_equals_nocase(file->path, path);
}

/* Splits at the shell's operators, and stops at the first control word. */
static void run_line(Run *run, const char *line, Place place, bool certain) {
    Make *make = run->make;
    Arena *arena = make->arena;
    const char *folder = make->folder;
    line += strspn(line, " \t");
    certain &= *line != '-';
    TextList words = text_words(arena, text_replace(arena, line + strspn(line, "@+- \t"), ";", " ; ")),
             command = {0};
    if (!project_spend(make->project, 4 * strlen(line) + 96 * words.len)) return;
    certain &= !text_list_has(words, "||");
    VEC_PUSH(arena, words, ";");
    VEC_EACH (const Text, word, words) {
        if (!is_one_of(*word, "; && || | > 2> 2>&1")) {
            VEC_PUSH(arena, command, *word);
            continue;
        }
        CompilerRun read;
        if (!command.len) continue;
        if (is_one_of(command.items[0], "if for while case test [")) return;
        if (text_equals(command.items[0], "cd")) {
            folder = command.len > 1 ? project_resolve(make->project, folder, command.items[1]) : NULL;
            if (!folder) return;
        } else if (text_equals(command.items[0], "make")) {
            if (certain) note_submake(make, command, folder);
        } else if (compiler_run_read(make->project, command, folder, place, &read)) {
            if (read.links) add_link(run, &read, folder, place, certain);
            else add_object(run, &read, folder, certain);
        }
        command = (TextList){0};
    }
}

static void set_automatic(Make *make, const char *target, const Rule *rule, TextList needs) {
    Arena *arena = make->arena;
    const char *all = text_join(arena, needs, " ");
    const char *const values[][2] = {{"@", target},
                                     {"<", needs.len ? needs.items[0] : ""},
                                     {"^", all},
                                     {"+", all},
                                     {"?", all},
                                     {"*", text_or(rule->stem, UNKNOWN)},
                                     {"@D", path_parent(arena, target)},
                                     {"@F", path_name(target)}};
    for (size_t i = 0; i < COUNT_OF(values); i++) make_set(make, values[i][0], values[i][1], true);
}

static bool is_phony(Make *make, const char *target) {
    const RuleList *rules = map_get(&make->rules, ".PHONY");
    if (rules)
        VEC_EACH (const Rule, rule, *rules)
            if (project_spend(make->project, rule->needs.len) && text_list_has(rule->needs, target))
                return true;
    return false;
}

static void make_target(Run *run, const char *name, bool certain, Place asked_at, int depth);

static void make_needs(Run *run, const Rule *rule, bool certain, Place asked_at, int depth, Map *seen,
                       TextList *needs) {
    Make *make = run->make;
    VEC_EACH (const Text, each, rule->ordered_after)
        make_target(run, *each, certain && rule->certain, asked_at, depth + 1);
    VEC_EACH (const Text, each, rule->needs) {
        const char *need = rule->stem ? make_with_stem(make->arena, *each, rule->stem) : *each;
        if (!project_spend(make->project, 2 * strlen(need)) || !map_add(seen, need)) continue;
        make_target(run, need, certain && rule->certain, asked_at, depth + 1);
        need = text_or(existing(make, need), need);
        VEC_PUSH(make->arena, *needs, rule->certain ? need : as_maybe(make->arena, need));
    }
}

static void make_target(Run *run, const char *name, bool certain, Place asked_at, int depth) {
    Make *make = run->make;
    const char *target = without_maybe(make->arena, name);
    if (text_starts_with(target, "./")) target += 2;
    if (!is_known(target) || depth > PROJECT_MAX_NESTING || !map_add(&run->made, target)) return;
    certain &= is_certain(name);
    RuleList none = {0}, *rules = map_get(&make->rules, target);
    if (!rules) rules = &none;
    Rule chosen = {0};
    VEC_EACH (const Rule, rule, *rules)
        if (rule->recipe->len) chosen = *rule;
    if (!chosen.recipe && !is_phony(make, target)) find_pattern(make, target, 1, &chosen);
    if (chosen.recipe && chosen.recipe->items[0].place.file) asked_at = chosen.recipe->items[0].place;
    TextList needs = {0};
    Map seen = {.arena = make->arena};
    Rule own = chosen;
    own.certain = true;
    certain &= !chosen.recipe || chosen.certain;
    make_needs(run, &own, certain, asked_at, depth, &seen, &needs);
    VEC_EACH (const Rule, rule, *rules) make_needs(run, rule, certain, asked_at, depth, &seen, &needs);
    map_free(&seen);
    if (!chosen.recipe) return;
    set_automatic(make, target, &chosen, needs);
    VEC_EACH (const RecipeLine, line, *chosen.recipe) {
        TextList commands = text_split(make->arena, make_expand(make, line->text), "\n");
        VEC_EACH (const Text, command, commands)
            run_line(run, *command, line->place.file ? line->place : asked_at, certain && line->certain);
    }
}

static void run_goals(Make *make, const char *path) {
    Arena *arena = make->arena;
    Run run = {make, .made = {.arena = arena}, .objects = {.arena = arena}};
    text_list_add_all(arena, &make->search_path, text_split(arena, make_expand(make, "$(VPATH)"), " :"));
    const char *goal = make_expand(make, "$(.DEFAULT_GOAL)");
    make_target(&run, is_known(goal) ? goal : text_or(make->first_target, ""), !make->opaque,
                (Place){path, 1}, 0);
    /* A rule that a plain `make` does not reach may be out of use. */
    for (size_t i = 0, count = make->targets.len; i < count; i++)
        make_target(&run, make->targets.items[i], false, (Place){path, 1}, 0);
    for (size_t i = 0; i < run.all_objects.len; i++) {
        const Object *object = run.all_objects.items[i];
        if (!object->linked && object->units.len)
            VEC_PUSH(arena, make->project->result.products,
                     ((Product){path_name(object->units.items[0].path), .system = SYSTEM_MAKE,
                                .place = object->units.items[0].place, .certain = object->certain,
                                .units = object->units}));
    }
    map_free(&run.made);
    map_free(&run.objects);
}

bool read_makefile(ProjectReader *project, const char *path, const char *text, Error *err) {
    Arena *arena = project->arena;
    if (text_starts_with(text, "# CMAKE generated file")) return true;
    Make make = {project,
                 arena,
                 path_parent(arena, path),
                 .variables = {.arena = arena},
                 .rules = {.arena = arena},
                 .evaluate = make_read_lines};
    make_read_lines(&make, BUILT_IN, false);
    TextList inherited = make_words(&make, "CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS LDLIBS");
    VEC_EACH (const Text, name, inherited)
        if (machine_variable(project->machine, *name))
            make_set(&make, *name, machine_variable(project->machine, *name), true);
    make_set(&make, "CURDIR", make.folder, true);
    make_set(&make, "PWD", make.folder, true);
    make_set(&make, "MAKEFILE_LIST", path_name(path), true);
    VEC_EACH (const Text, definition, project->definitions) {
        const char *name = text_before(arena, *definition, "=");
        make_set(&make, name, text_or(pattern_capture(arena, "=(.*)", *definition), ""), false);
        ((MakeVariable *)map_get(&make.variables, name))->is_given = true;
    }
    make.place.file = path;
    make_read_lines(&make, text, true);
    make.place = (Place){0};
    if (!map_get(&make.rules, ".SUFFIXES")) make_read_lines(&make, BUILT_IN_RULES, false);
    /* NMake takes spaces. */
    bool refused =
        make.lacks_tab.file && !project->machine->env.windows && !map_get(&make.variables, ".RECIPEPREFIX");
    run_goals(&make, path);
    map_free(&make.variables);
    map_free(&make.rules);
    return !refused ||
           error_set(err, ERR_INPUT,
                     "line %d of %s starts with spaces, and make wants a tab (\"missing separator\")",
                     make.lacks_tab.line, path_name(make.lacks_tab.file));
}
