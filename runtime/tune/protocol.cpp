#include "runtime/tune/protocol.h"

#include <nlohmann/json.hpp>

namespace attngen::tuning {
namespace {

using nlohmann::json;

template <class T>
json from_optional(const std::optional<T>& value) {
  return value ? json(*value) : json();
}

template <class T>
std::optional<T> to_optional(const json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<T>());
}

std::string write(json message) {
  message["attngen"] = ATTNGEN_VERSION;
  return message.dump(-1, ' ', false, json::error_handler_t::replace);
}

template <class Convert>
auto read(std::string_view line, Convert convert) {
  try {
    const json message = json::parse(line);
    if (message.at("attngen") != ATTNGEN_VERSION) {
      throw Error("the library and attngen-tune-worker are of different versions");
    }
    return convert(message);
  } catch (const json::exception&) {
    throw Error("a message between the library and attngen-tune-worker is garbled");
  }
}

}  // namespace

std::string encode(const Job& job) {
  json workload = json::array();
  for (const jit::Batch& batch : job.workload) {
    json& requests = workload.emplace_back();
    for (const auto& [q_len, kv_len] : batch) requests.push_back({q_len, kv_len});
  }
  const auto& [query_tile, key_tile, warps, stages, warp_split] = job.config;
  return write({{"task", job.task},
                {"target", from_optional(job.target)},
                {"spec", to_string(job.spec)},
                {"config", {query_tile, key_tile, warps, stages, warp_split}},
                {"gpu_index", job.gpu_index},
                {"workload", workload}});
}

Job decode_job(std::string_view line) {
  return read(line, [](const json& message) {
    const json& config = message.at("config");
    Job job{.task = message.at("task"),
            .target = to_optional<Target>(message.at("target")),
            .spec = resolve(parse_spec(message.at("spec").get<std::string>())),
            .config = {config.at(0), config.at(1), config.at(2), config.at(3), config.at(4)},
            .gpu_index = message.at("gpu_index")};
    for (const json& requests : message.at("workload")) {
      jit::Batch& batch = job.workload.emplace_back();
      for (const json& request : requests) batch.push_back({request.at(0), request.at(1)});
    }
    return job;
  });
}

std::string encode(const Reply& reply) {
  const jit::EntryPoint& entry = reply.resources;
  return write({{"failure", reply.failure},
                {"name", entry.name},
                {"threads", entry.threads},
                {"shared_bytes", entry.shared_bytes},
                {"registers", from_optional(entry.registers)},
                {"spill_bytes", from_optional(entry.spill_bytes)},
                {"blocks_per_sm", entry.blocks_per_sm},
                {"times_us", reply.times_us},
                {"gpu", reply.gpu},
                {"target", reply.target},
                {"sm_count", reply.sm_count}});
}

Reply decode_reply(std::string_view line) {
  return read(line, [](const json& message) {
    return Reply{.failure = message.at("failure"),
                 .resources = {.name = message.at("name"),
                               .threads = message.at("threads"),
                               .shared_bytes = message.at("shared_bytes"),
                               .registers = to_optional<int>(message.at("registers")),
                               .spill_bytes = to_optional<int>(message.at("spill_bytes")),
                               .blocks_per_sm = message.at("blocks_per_sm")},
                 .times_us = message.at("times_us").get<std::vector<double>>(),
                 .gpu = message.at("gpu"),
                 .target = message.at("target"),
                 .sm_count = message.at("sm_count")};
  });
}

}  // namespace attngen::tuning
