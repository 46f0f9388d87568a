#pragma once

#include <string>
#include <vector>

#include "audit/report.h"
#include "audit/settings.h"
#include "auditors/examiner.h"
#include "bench/study.h"

// Between an examiner's terms and those of an audit's report. The examiner reads a copy of the
// program without comments, so the two meet in lines.
namespace solassay::review {

// The code on that line.
syntax::Span span_of(const syntax::Ast& ast, grounding::Spot spot);

// Gives each lead a subcategory, and adds it to the findings or to those dismissed.
void add_leads(const syntax::Ast& ast, const std::vector<auditors::Lead>& leads,
               const bench::Study& study, const audit::Settings& settings, audit::Report& report);

// For its test. `copy` is the program that the examiner reads.
auditors::Lead lead_of(const syntax::Ast& ast, const syntax::Ast& copy,
                       const audit::Finding& finding);

// Saves the test in the folder, and notes its result in the finding.
void add_proof(const prove::Proof& proof, const fs::path& folder, audit::Finding& finding);

}  // namespace solassay::review
