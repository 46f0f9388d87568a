layer(base LIBS ${CRYPTOPP_LIBRARY} ${CSV_LIBRARY} ${SECCOMP_LIBRARY} TBB::tbb Threads::Threads)
target_link_libraries(solassay_base PUBLIC Boost::headers)
target_include_directories(solassay_base SYSTEM PRIVATE ${TOML_INCLUDE})
layer(findings USES base)

layer(solidity/syntax USES base)
layer(solidity/sema USES solidity/syntax LIBS TBB::tbb)
layer(solidity/ir USES solidity/sema LIBS TBB::tbb)
layer(project USES solidity/syntax LIBS ${YAML_LIBRARY})
layer(history USES project)

layer(analysis/symbolic USES solidity/ir)
layer(analysis/storage USES analysis/symbolic)
layer(analysis/interfaces USES analysis/symbolic)
layer(analysis/access USES analysis/symbolic)
layer(analysis/taint USES analysis/access)
layer(analysis/protocol USES analysis/taint analysis/storage analysis/interfaces)

layer(rules USES analysis/protocol findings FOLDERS access arithmetic calls gas protocol reentrancy style)

layer(inspect USES analysis/protocol)
layer(audit USES rules project)
layer(audit/formats USES audit inspect)
layer(overview USES inspect)
layer(compare USES audit inspect history)
layer(sanitize USES solidity/sema)

layer(llm USES base LIBS ${CMAKE_DL_LIBS} ${CRYPTOPP_LIBRARY})
target_include_directories(solassay_llm SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
layer(store USES findings llm LIBS SQLiteCpp SQLite::SQLite3)
layer(jobs USES store)

layer(review/context USES inspect findings)
layer(review/tools USES review/context)
layer(review/proofs USES review/context)
layer(review/stages USES review/tools review/proofs audit sanitize jobs)
layer(review USES review/stages history)

layer(bench/suite USES findings)
layer(bench/cases USES bench/suite project sanitize jobs)
layer(bench/generate USES bench/cases review)
layer(bench/classify USES findings llm)
layer(bench/auditors USES bench/cases review/stages)
layer(bench USES bench/classify bench/auditors)
layer(bench/score USES bench)
layer(bench/report USES bench/score LIBS ${CRYPTOPP_LIBRARY})

layer(server/mcp USES audit/formats overview review/tools)
layer(server/lsp USES audit/formats)
layer(cli USES server/mcp server/lsp compare review bench/generate bench/report LIBS CLI11::CLI11)

# A file is all that a rule or a dialect needs.
catalogue(solassay_rules FILES rules/*/ HEADER rules/catalogue.h
          NAMESPACE solassay::rules TYPE Rule FUNCTION catalogue)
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
