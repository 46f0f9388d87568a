#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "store/store.h"

// What an auditor of several stages adds to its jobs.
namespace solassay::store {

// A job that another is derived from.
struct Step {
  JobId job{};
  std::string title;
};

// A claim that such an auditor made, whether it stood or not.
struct LeadRecord {
  std::string name;
  std::string function;
  std::size_t line = 0;
  std::string status;
  std::string reason;
  // These are empty without a test.
  std::string proof;
  std::string proof_detail;
  std::string proof_on_fix;
};

void put_steps(Store& store, JobId job, const std::vector<Step>& steps);
std::vector<Step> get_steps(Store& store, JobId job);

void put_leads(Store& store, JobId job, const std::vector<LeadRecord>& leads);
std::vector<LeadRecord> get_leads(Store& store, JobId job);

// The numbers that a prompt's lines had when it was sent.
void put_line_numbers(Store& store, JobId job, const std::vector<std::uint32_t>& numbers);
std::vector<std::uint32_t> get_line_numbers(Store& store, JobId job);

// The attempts at all prompts that have line numbers, which leaves out Forge's runs.
std::size_t count_stage_calls(Store& store);

}  // namespace solassay::store
