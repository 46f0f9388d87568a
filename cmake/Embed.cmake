# Writes OUTPUT, a C++ file that holds every file under FOLDER. Run with `cmake -P`.
file(GLOB_RECURSE files RELATIVE ${FOLDER} ${FOLDER}/*)
list(SORT files)
set(entries "")
foreach(file IN LISTS files)
  file(READ ${FOLDER}/${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "      {\"${file}\"sv, \"${bytes}\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/embedded.h\"

std::span<const solassay::EmbeddedFile> solassay::embedded_files() {
  using namespace std::string_view_literals;
  static constexpr EmbeddedFile kFiles[] = {
${entries}  };
  return kFiles;
}
")
