#include "base/hash.h"

#include <cryptopp/keccak.h>
#include <cryptopp/sha.h>
#include <boost/algorithm/hex.hpp>

namespace solassay {

Digest digest_of(std::initializer_list<std::string_view> fields) {
  CryptoPP::SHA256 sha;
  const auto add = [&](std::string_view bytes) {
    sha.Update(reinterpret_cast<const CryptoPP::byte*>(bytes.data()), bytes.size());
  };
  for (const std::string_view field : fields) {
    add(std::to_string(field.size()) + ':');
    add(field);
  }
  Digest digest{};
  sha.Final(digest.data());
  return digest;
}

std::string keccak256(std::string_view bytes) {
  Digest digest{};
  CryptoPP::Keccak_256().CalculateDigest(
      digest.data(), reinterpret_cast<const CryptoPP::byte*>(bytes.data()), bytes.size());
  return bytes_of(digest);
}

std::string hash_of(std::initializer_list<std::string_view> fields) {
  const Digest digest = digest_of(fields);
  std::string hex(2 * digest.size(), '0');
  boost::algorithm::hex_lower(digest, hex.begin());
  return hex;
}

}  // namespace solassay
