# Every build with tests compiles the targets; only the `fuzz` preset links them.
add_library(fuzz_front_end_code OBJECT front_end.cpp)
target_link_libraries(fuzz_front_end_code PUBLIC solassay_detectors_rules)

if(SOLASSAY_SANITIZERS MATCHES fuzzer)
  add_executable(fuzz_front_end)
  target_link_libraries(fuzz_front_end PRIVATE fuzz_front_end_code)
  target_link_options(fuzz_front_end PRIVATE -fsanitize=fuzzer)
endif()
