/* Another host's report or snapshot, as `report` and `diff` take it. */
#ifndef CUDAENV_FLEET_SAVED_REPORT_H
#define CUDAENV_FLEET_SAVED_REPORT_H

#include "manifest/manifests.h"
#include "model/diagnosis.h"

/* Parses it, hides its credentials and judges it afresh. The host's own cudaenv may know more than this one,
 * so its errors stand where this one finds none, and so do its findings of unknown kinds. */
bool saved_report_judge(Arena *arena, const Manifests *manifests, Slice text, Diagnosis *diagnosis,
                        Error *err);

#endif
