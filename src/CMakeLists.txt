layer(base LIBS Boost::headers PkgConfig::CryptoPP tomlplusplus::tomlplusplus ${CSV_LIBRARY} Threads::Threads)
layer(findings USES base)
layer(solidity/syntax USES base)
layer(sanitize USES solidity/syntax LIBS Boost::headers)
layer(llm USES base LIBS CURL::libcurl)
layer(store USES findings llm LIBS SQLiteCpp SQLite::SQLite3)
layer(auditors USES findings sanitize llm)
layer(classifier USES findings llm LIBS TBB::tbb)
layer(bench USES sanitize store auditors classifier LIBS TBB::tbb)
layer(scoring USES bench LIBS Boost::headers)
layer(report USES scoring LIBS PkgConfig::CryptoPP)
layer(cli USES report LIBS CLI11::CLI11)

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
