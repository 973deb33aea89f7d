/* Another host's report or snapshot, as `report` and `diff` take it. */
#pragma once

#include "knowledge/manifests.h"
#include "model/diagnosis.h"

/* Parses it, hides its credentials and judges it afresh. The host's own cudaenv may know more than this one,
 * so its errors stand where this one finds none, and so do its findings of unknown kinds. */
bool saved_report_judge(Arena *arena, const Manifests *manifests, Slice text, Diagnosis *diagnosis,
                        Error *err);
