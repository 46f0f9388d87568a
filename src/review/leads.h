#pragma once

#include <functional>
#include <string>
#include <vector>

#include "audit/report.h"
#include "audit/settings.h"
#include "review/stages/pipeline.h"

// Between a pipeline's terms and those of an audit's report. The pipeline may read a copy of the
// program without comments, so the two meet in lines.
namespace solassay::review {

// The subcategory of each claim; empty outside the taxonomy.
using Classify = std::function<std::vector<std::string>(const std::vector<Claim>&)>;

// The code on that line.
Span span_of(const syntax::Ast& ast, context::Spot spot);

// Gives each lead a subcategory, and adds it to the findings or to those dismissed.
void add_leads(const syntax::Ast& ast, const std::vector<Lead>& leads, const Classify& classify,
               const audit::Settings& settings, audit::Report& report);

// For its test. `copy` is the program that the pipeline reads.
Lead lead_of(const syntax::Ast& ast, const syntax::Ast& copy, const Finding& finding);

// Saves the test in the folder, and notes its result in the finding.
void add_proof(const proofs::Proof& proof, proofs::Engine engine, const fs::path& folder,
               Finding& finding);

}  // namespace solassay::review
