#include "runtime/jit/serialize.h"

#include "runtime/cache/bytes.h"

namespace attngen::jit {

// Binding the fields makes a new one a compile error until it is stored.
std::string serialize(const Compiled& compiled) {
  const auto& [artifact, plan] = compiled;
  const auto& [spec, target, cache_key, schedule, fp8_products, config, config_reason, entry_points,
               assembly, binary, assembler_log] = artifact;
  cache::ByteWriter writer;
  for (const auto* text : {&schedule, &config_reason, &assembly, &binary, &assembler_log}) {
    writer.text(*text);
  }
  writer.plain<std::uint8_t>(fp8_products ? 1 : 0);
  writer.optional(config);
  writer.optional(plan);
  writer.plain<std::uint64_t>(entry_points.size());
  for (const auto& [name, threads, shared_bytes, registers, spill_bytes, blocks] : entry_points) {
    writer.text(name);
    writer.plain(threads);
    writer.plain(shared_bytes);
    writer.optional(registers);
    writer.optional(spill_bytes);
    writer.plain(blocks);
  }
  return writer.bytes();
}

std::optional<Compiled> deserialize(std::string_view body) {
  cache::ByteReader reader(body);
  Compiled compiled;
  Artifact& artifact = compiled.artifact;
  for (auto* text : {&artifact.schedule, &artifact.config_reason, &artifact.assembly,
                     &artifact.binary, &artifact.assembler_log}) {
    *text = reader.text();
  }
  artifact.fp8_products = reader.plain<std::uint8_t>() != 0;
  artifact.config = reader.optional<TileConfig>();
  compiled.plan = reader.optional<decltype(compiled.plan)::value_type>();
  for (auto count = reader.plain<std::uint64_t>(); count > 0 && !reader.failed(); --count) {
    artifact.entry_points.push_back({.name = std::string(reader.text()),
                                     .threads = reader.plain<int>(),
                                     .shared_bytes = reader.plain<int>(),
                                     .registers = reader.optional<int>(),
                                     .spill_bytes = reader.optional<int>(),
                                     .blocks_per_sm = reader.plain<int>()});
  }
  if (!reader.read_exactly_all() || artifact.entry_points.empty()) return std::nullopt;
  return compiled;
}

}  // namespace attngen::jit
