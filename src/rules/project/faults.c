#include "rules/project/faults.h"

#include "base/path.h"

const char *file_text(const Review *review, const char *path) {
    return project_relative(review->sources->project, path);
}

const char *place_text(const Review *review, Place place) {
    return place.file ? text_format(review->arena, "%s:%d", file_text(review, place.file), place.line) : NULL;
}

Finding *raise_fault(Review *review, const char *cause, bool certain, Place place) {
    const Product *product = review->product;
    WITH(review->out, {"system", .text = BUILD_SYSTEM_NAMES[product->system]},
         {"can_build",
          .flag = !review->target->is_being_built && review->target->here->host.os != OS_WINDOWS &&
                  !is_one_of(BUILD_SYSTEM_NAMES[product->system], "compile-commands vcxproj vcproj")},
         {"product", .code = product->name}, {"configuration", .text = product->configuration},
         {"cuda", .version = review->toolkit.release},
         {"toolkit_path", .text = review->target->toolkit_path});
    Fault fault = {
        *raise_finding(review->out, cause, certain && product->certain ? SEVERITY_ERROR : SEVERITY_WARNING),
        .place = place};
    fault.finding.subject = fault.finding.summary;
    fault.finding.summary =
        text_format(review->arena, "%s: %s", place_text(review, place), fault.finding.summary);
    VEC_PUSH(review->arena, review->faults, fault);
    return &review->faults.items[review->faults.len - 1].finding;
}

void with_unit(Review *review, const Unit *unit, const Event *include) {
    WITH(review->out, {"unit", .text = file_text(review, unit->path)},
         {"unit_place", .text = place_text(review, unit->place)},
         {"is_cu", .flag = text_equals(path_extension(review->arena, unit->path), ".cu")},
         {"included_at", .text = include ? place_text(review, include->place) : NULL});
}
