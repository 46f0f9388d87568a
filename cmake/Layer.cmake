# layer(FOLDER [USES layers...] [LIBS libraries...] [FOLDERS subfolders...]) makes src/FOLDER, with
# those subfolders, a static library.
# Its USES must have been declared already, and it may include headers only from those and from what
# they use. That keeps the layers pointing one way.
function(layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBS;FOLDERS")
  string(REPLACE "/" "_" name "solassay_${folder}")
  set(path ${PROJECT_SOURCE_DIR}/src/${folder})
  set(files)
  foreach(part IN ITEMS . ${arg_FOLDERS})
    file(GLOB some CONFIGURE_DEPENDS ${path}/${part}/*.cpp ${path}/${part}/*.h)
    list(TRANSFORM some REPLACE "/\\./" "/")
    list(APPEND files ${some})
  endforeach()
  set(sources ${files})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  foreach(file IN LISTS sources)
    # The enumerators would hide names in the files that are compiled after it.
    file(STRINGS ${file} opens_enum REGEX "^using enum ")
    if(opens_enum)
      set_source_files_properties(${file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
  add_library(${name} STATIC ${sources} ${name}.checked)
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PUBLIC fmt::fmt nlohmann_json::nlohmann_json PRIVATE ${arg_LIBS})
  set(allowed ${folder})
  foreach(used IN LISTS arg_USES)
    string(REPLACE "/" "_" used "solassay_${used}")
    if(NOT TARGET ${used})
      message(FATAL_ERROR "${folder} uses ${used}, which is not a layer below it")
    endif()
    target_link_libraries(${name} PUBLIC ${used})
    get_target_property(below ${used} LAYERS)
    list(APPEND allowed ${below})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(${name} PROPERTIES LAYERS "${allowed}")
  set(check ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  add_custom_command(
    OUTPUT ${name}.checked
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" "-DALLOWED=${allowed}" -P ${check}
    COMMAND ${CMAKE_COMMAND} -E touch ${name}.checked
    DEPENDS ${files} ${check}
    COMMENT "Checking what ${folder} includes"
    VERBATIM)
endfunction()
