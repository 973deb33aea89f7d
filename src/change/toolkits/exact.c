#include "change/toolkits/exact.h"

#include "base/path.h"
#include "base/pattern.h"
#include "change/toolkits/plan.h"
#include "change/toolkits/source.h"
#include "facts/home/address.h"

#include <stdlib.h>

ReceiptComponent component_of(Arena *arena, const Package *package) {
    return (ReceiptComponent){
        package->name,   package->version, package->sha256,
        package->kind,   package->path,    text_format(arena, "%llu", (unsigned long long)package->size),
        package->folder, package->product, package->licence};
}

static const char *base_of(const Installer *installer, const Catalogue *catalogue, const Receipt *receipt,
                           const Package *package, Error *err) {
    Arena *arena = installer->arena;
    const Settings *settings = &installer->settings;
    if (package->kind == PACKAGE_NVIDIA) {
        const char *mirror = address_parse(
            arena, text_or(settings->mirror, text_or(receipt->mirror, catalogue->nvidia_address)), err);
        return mirror && package->product ? nvidia_product_base(arena, mirror, package->product) : mirror;
    }
    /* A receipt's address has lost its credentials, so the user's own comes first when it is the same place.
     */
    const char *own = text_or(settings_channel(arena, installer->env, settings, err), settings->mirror);
    bool own_first = settings->channel || !receipt->channel ||
                     (own && text_equals(address_shown(arena, own), receipt->channel));
    const char *channel = own_first ? own : receipt->channel;
    return channel ? address_parse(arena, channel, err) : NULL;
}

static bool is_plain_or_absent(const char *path) {
    return !path || address_path_is_plain(path);
}

static bool packages_of(const Installer *installer, const Catalogue *catalogue, const Receipt *receipt,
                        PackageList *packages, Error *err) {
    if (!receipt->components.len || !is_plain_or_absent(receipt->compiler) || !receipt->platform)
        return error_set(err, ERR_INPUT, "the record of CUDA %s is incomplete", receipt->label.text);
    VEC_EACH (const ReceiptComponent, component, receipt->components) {
        Package package = {component->kind,
                           component->name,
                           component->version,
                           component->licence,
                           .path = component->path,
                           .sha256 = component->sha256,
                           .size = pattern_matches("\\A\\d{1,18}\\z", component->size)
                                       ? strtoull(component->size, NULL, 10)
                                       : 0,
                           .is_pinned = true,
                           .folder = component->folder,
                           .product = component->product};
        if (!package.path || !package_is_sound(&package) || !is_plain_or_absent(package.folder) ||
            !is_plain_or_absent(package.product))
            return error_set(err, ERR_INPUT, "the version, path, size or SHA-256 of %s is missing or unsafe",
                             package.name);
        if (!(package.base = base_of(installer, catalogue, receipt, &package, err))) return false;
        VEC_PUSH(installer->arena, *packages, package);
    }
    return true;
}

bool install_plan_exact(const Installer *installer, const Receipt *receipt, const char *destination,
                        bool replaces, InstallPlan *plan, Error *err) {
    Catalogue catalogue;
    if (!catalogue_load(installer->arena, &catalogue, err)) return false;
    *plan = (InstallPlan){destination, *receipt, .replaces = replaces,
                          .licence_address = catalogue.licence_address};
    plan->receipt.entries = (TextList){0};
    return packages_of(installer, &catalogue, receipt, &plan->packages, err) &&
           plan_meet_destination(installer, plan, err);
}

bool plan_repair(const Installer *installer, const Receipt *there, InstallPlan *plan, Error *err) {
    Catalogue catalogue;
    Receipt held = *there;
    plan->damage = installed_damage(installer->arena, plan->destination, there);
    plan->rebuilds = plan->damage != NULL;
    if (!plan->rebuilds) return true;
    plan->is_done = false;
    held.mirror = plan->receipt.mirror, held.channel = plan->receipt.channel;
    return catalogue_load(installer->arena, &catalogue, err) &&
           packages_of(installer, &catalogue, &held, &plan->packages, err);
}

bool plan_replacement(const Installer *installer, const Receipt *there, InstallPlan *plan, Error *err) {
    plan->extends = plan->rebuilds = true;
    VEC_EACH (const ReceiptComponent, held, there->components) {
        const ReceiptComponent *next = receipt_component(&plan->receipt, held->name);
        if (!next || !text_equals(next->sha256, held->sha256))
            return installed_is_idle(installer->arena, plan->destination, err);
    }
    return true;
}
