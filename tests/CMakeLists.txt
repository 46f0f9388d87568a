find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_include_directories(unit_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(unit_tests PRIVATE solassay_bench_report solassay_solidity_ir GTest::gmock GTest::gtest_main rapidcheck)
# The code under test is optimised in its own libraries; this halves the time to build the tests.
target_compile_options(unit_tests PRIVATE -O0)
gtest_discover_tests(unit_tests PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")

add_subdirectory(fuzz)
