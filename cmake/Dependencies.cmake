find_package(Boost 1.81 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

# These ship no CMake package.
# Loading all of Crypto++ takes a twentieth of an audit, and a static link takes only its two hashes.
find_library(CRYPTOPP_LIBRARY NAMES libcrypto++.a libcryptopp.a crypto++ cryptopp REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
if(LINUX)
  find_library(SECCOMP_LIBRARY seccomp REQUIRED)
endif()
find_path(MUSTACHE_INCLUDE kainjow/mustache.hpp REQUIRED)

# The CMake packages of these name a shared library. toml++'s is built without TOML 1.1, and loading
# yaml-cpp's would slow the many audits that need none.
find_path(TOML_INCLUDE toml++/toml.h REQUIRED)
find_library(YAML_LIBRARY NAMES libyaml-cpp.a yaml-cpp REQUIRED)
