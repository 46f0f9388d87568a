# catalogue(TARGET FILES prefix HEADER h NAMESPACE n TYPE t FUNCTION f) defines `n::f()`, which lists
# one constant of type t for each file `prefixNAME.cpp`: that of `frozen_ether` is `kFrozenEther`.
function(catalogue target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FILES;HEADER;NAMESPACE;TYPE;FUNCTION" "")
  file(GLOB files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${arg_FILES}*.cpp)
  foreach(file IN LISTS files)
    string(REGEX REPLACE "^${arg_FILES}(.*)\\.cpp$" "\\1" stem ${file})
    string(REPLACE "_" ";" words ${stem})
    set(name k)
    foreach(word IN LISTS words)
      string(SUBSTRING ${word} 0 1 initial)
      string(SUBSTRING ${word} 1 -1 rest)
      string(TOUPPER ${initial} initial)
      string(APPEND name ${initial}${rest})
    endforeach()
    string(APPEND declarations "extern const ${arg_TYPE} ${name};\n")
    string(APPEND addresses "&${name}, ")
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
