#pragma once

#include <string>
#include <vector>

#include <set>
#include "bench/score/comparison.h"

// The study's five research questions, and two on what it proposes if those experiments ran.
namespace solassay::bench::score {

struct Contrast {
  std::string label;  // Such as `2 - 1`.
  std::string what;   // What differs between the two sides.
  Metric metric = Metric::Accuracy;
  Difference overall;
  std::vector<std::pair<std::string, Difference>> by_model;  // When there are several.
};

struct Question {
  std::string id;
  std::string topic;  // A word or two.
  std::string title;
  std::vector<Contrast> contrasts;
  std::string summary;             // The answer's first clause, with fewer figures.
  std::string answer;              // Empty if there is no contrast.
  std::string lacks;               // What is missing for a full answer.
  std::set<std::string> left_out;  // Rows that mostly failed.
};

std::vector<Question> answer_questions(const Results& results, Policy policy);

// What the contrast shows, with the models that show an effect by themselves.
std::string clause_of(const Contrast& contrast, bool is_brief);

// `balanced accuracy`, `seconds a case`.
std::string_view words_for(Metric metric);

}  // namespace solassay::bench::score
