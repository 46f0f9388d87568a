# catalogue(TARGET FILES prefix HEADER h NAMESPACE n TYPE t FUNCTION f) defines `n::f()`, which lists
# the constant `n::NAME::kTYPE` of each file `prefixNAME.cpp`, by name.
function(catalogue target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FILES;HEADER;NAMESPACE;TYPE;FUNCTION" "")
  file(GLOB names RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${arg_FILES}*.cpp)
  string(REPLACE "*" "[^/]*" prefix ${arg_FILES})
  list(TRANSFORM names REPLACE "^${prefix}(.*)\\.cpp$" "\\1")
  list(SORT names)
  foreach(name IN LISTS names)
    string(APPEND declarations "namespace ${name} { extern const ${arg_TYPE} k${arg_TYPE}; }\n")
    string(APPEND addresses "&${name}::k${arg_TYPE}, ")
  endforeach()
  file(CONFIGURE OUTPUT ${arg_FUNCTION}.cpp @ONLY CONTENT [[
#include "@arg_HEADER@"

#include <array>

namespace @arg_NAMESPACE@ {
@declarations@
std::span<const @arg_TYPE@* const> @arg_FUNCTION@() {
  static constexpr std::array kAll = {@addresses@};
  return kAll;
}
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${arg_FUNCTION}.cpp)
endfunction()
