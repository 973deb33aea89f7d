/* The doctor's report as a document, with what a maintainer would go on to ask for. */
#pragma once

#include "model/diagnosis.h"
#include "report/document.h"

void doctor_write_document(const Document *document, const Diagnosis *diagnosis);
