layer(base LIBS Boost::headers ${CRYPTOPP_LIBRARY} ${CSV_LIBRARY} ${SECCOMP_LIBRARY} TBB::tbb Threads::Threads)
target_include_directories(solassay_base SYSTEM PRIVATE ${TOML_INCLUDE})
layer(findings USES base)
layer(solidity/syntax USES base LIBS Boost::headers)
layer(solidity/sema USES solidity/syntax LIBS Boost::headers)
layer(solidity/ir USES solidity/sema LIBS Threads::Threads)
layer(solidity/analysis USES solidity/ir)
layer(project USES solidity/syntax LIBS ${YAML_LIBRARY})
layer(sanitize USES solidity/sema LIBS Boost::headers)
layer(inspect USES solidity/analysis)
layer(grounding USES inspect findings)
layer(prove USES solidity/sema)
layer(detectors USES solidity/analysis)
layer(detectors/rules USES detectors)
layer(audit USES detectors/rules findings project)
layer(llm USES base LIBS ${CMAKE_DL_LIBS} ${CRYPTOPP_LIBRARY})
target_include_directories(solassay_llm SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
layer(store USES findings llm LIBS SQLiteCpp SQLite::SQLite3)
layer(auditors USES audit grounding prove sanitize llm)
layer(classifier USES findings llm)
layer(bench USES sanitize store auditors classifier)
layer(scoring USES bench LIBS Boost::headers)
layer(report USES scoring LIBS ${CRYPTOPP_LIBRARY})
layer(report/audit USES report audit inspect)
layer(review USES scoring)
layer(mcp USES report/audit)
layer(cli USES mcp review LIBS CLI11::CLI11)

# A file is all that a rule or a dialect needs.
catalogue(solassay_detectors_rules FILES detectors/rules/ HEADER detectors/rules/catalogue.h
          NAMESPACE solassay::detectors TYPE Rule FUNCTION catalogue)
catalogue(solassay_llm FILES llm/dialect_ HEADER llm/dialect.h
          NAMESPACE solassay::llm TYPE Dialect FUNCTION dialects)

if(SOLASSAY_SANITIZERS MATCHES thread)
  set_source_files_properties(base/parallel.cpp PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS SOLASSAY_THREAD_SANITIZER)
endif()

file(GLOB_RECURSE data_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/data -DOUTPUT=${embedded} -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${data_files} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
target_sources(solassay_base PRIVATE ${embedded})
set_source_files_properties(${embedded} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
set_source_files_properties(base/version.cpp PROPERTIES COMPILE_DEFINITIONS SOLASSAY_VERSION="${PROJECT_VERSION}")

add_executable(solassay cli/main.cpp)
target_link_libraries(solassay PRIVATE solassay_cli)
# It takes about a tenth off an audit. Sanitisers bring an allocator of their own.
if(NOT SOLASSAY_SANITIZERS)
  find_library(MIMALLOC_LIBRARY mimalloc REQUIRED)
  target_link_libraries(solassay PRIVATE ${MIMALLOC_LIBRARY})
endif()
