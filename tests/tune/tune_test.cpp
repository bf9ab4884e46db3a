#include "attngen/tune.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <barrier>
#include <sstream>
#include <thread>

#include "attngen/precompile.h"
#include "attngen/warnings.h"
#include "runtime/tune/cards.h"
#include "tests/support/support.h"

namespace attngen::jit {
namespace {

using test::refuses;

constexpr const char* kDecode = "op=decode heads=2 head_dim=16";
constexpr TileConfig kEstimated{8, 32, 2, 1, WarpSplit::Keys};
constexpr TileConfig kMeasured{8, 16, 1, 2, WarpSplit::Keys};

std::string read(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

/// The committed file, with `from` replaced by `to` throughout.
std::string version_1(std::string_view from = "", std::string_view to = "") {
  std::string text = read(VERSION_1_FILE);
  for (std::size_t at = 0; !from.empty() && (at = text.find(from, at)) != text.npos;
       at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// get_kernel remembers what it has loaded, so each test that calls it has a spec of its own.
class Tuning : public testing::Test {
 protected:
  Tuning() {
    set_warning_handler([this](std::string_view message) { warnings_ += message; });
  }
  ~Tuning() override { set_warning_handler({}); }

  void write(const std::string& text) { scratch_.write("tuning.json", text); }

  std::vector<TuningEntry> find(std::string_view device_name) {
    return find_tuning(parse_spec(kDecode), Target::Sm90a, device_name);
  }

  static Artifact load(const std::string& spec, std::optional<TileConfig> config = {}) {
    return get_kernel(parse_spec(spec), {.device = Device::Simulator, .compile = {config, false}})
        .artifact();
  }

  static TuneOptions quick() {
    return {.workload = {Batch(2, {1, 16})}, .device = Device::Simulator, .most_tilings = 2};
  }

  test::ScratchDirectory scratch_;
  std::string path_ = scratch_.path("tuning.json");
  test::ScopedVariable file_{"ATTNGEN_TUNING_FILE", path_};
  test::ScopedVariable chip_{"ATTNGEN_SIM_TARGET", "sm_90a"};
  std::string warnings_;
};

TEST_F(Tuning, ReadsVersion1) {
  write(version_1());
  const std::vector<TuningEntry> entries = find("");
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_EQ(entries[0].gpu, "Simulated H100");
  EXPECT_EQ(entries[0].basis, Basis::Measured);
  EXPECT_EQ(entries[0].winner, (Candidate{kMeasured, 3}));
  EXPECT_EQ(entries[0].time_us, 9.5);
  EXPECT_EQ(entries[1].basis, Basis::Estimated);
  EXPECT_EQ(entries[1].winner, (Candidate{kEstimated, kSplitAuto}));
  EXPECT_EQ(warnings_, "");
}

TEST_F(Tuning, ReadsWhatAWindowsShellWrote) {
  std::string utf16 = "\xff\xfe";
  for (const char letter : version_1("\n", "\r\n")) utf16 += {letter, '\0'};
  write(utf16);
  EXPECT_EQ(find("").size(), 2U);
  EXPECT_EQ(warnings_, "");
}

TEST_F(Tuning, AnEntryServesOnlyItsModelAndTarget) {
  write(version_1());
  ASSERT_EQ(find("NVIDIA H100 PCIe").size(), 1U);
  EXPECT_EQ(find("NVIDIA H100 PCIe")[0].basis, Basis::Estimated);
  EXPECT_TRUE(find("NVIDIA H200").empty());
  EXPECT_TRUE(find("NVIDIA GH100").empty());
  EXPECT_TRUE(find_tuning(parse_spec(kDecode), Target::Sm80).empty());
}

TEST_F(Tuning, GetKernelPrefersAMeasurementToAFasterEstimate) {
  write(version_1());
  const Artifact tuned = load(std::string(kDecode) + " scale=0.5");
  EXPECT_EQ(tuned.config, kMeasured);
  EXPECT_EQ(tuned.spec.split_k, 3);
  EXPECT_NE(tuned.config_reason.find("by measurement"), std::string::npos);
  EXPECT_NE(load("op=prefill heads=2 head_dim=16").config_reason.find("estimate"),
            std::string::npos);

  const Artifact own_tiles = load(kDecode, kEstimated);
  EXPECT_EQ(own_tiles.config, kEstimated);
  EXPECT_EQ(own_tiles.spec.split_k, kSplitAuto);
  const Artifact own_split = load(std::string(kDecode) + " split_k=2");
  EXPECT_NE(own_split.config, kMeasured);
  EXPECT_EQ(own_split.spec.split_k, 2);
}

TEST_F(Tuning, AnIllegalEntryGivesWayToTheNext) {
  std::string text = version_1("heads=2", "heads=3");
  write(text.replace(text.rfind("\"warps\": 1"), 10, "\"warps\": 99"));
  EXPECT_EQ(load("op=decode heads=3 head_dim=16").config, kEstimated);
  EXPECT_NE(warnings_.find("warps=99"), std::string::npos) << warnings_;
  EXPECT_EQ(find_tuning(parse_spec("op=decode heads=3 head_dim=16"), Target::Sm90a).size(), 1U);
}

TEST_F(Tuning, PrecompileReadiesTheWinnersForStrictMode) {
  write(version_1("heads=2", "heads=4"));
  const Spec spec = parse_spec("op=decode heads=4 head_dim=16");
  EXPECT_EQ(precompile({&spec, 1}, Target::Sm90a).size(), 3U);
  EXPECT_EQ(get_kernel(spec, {.device = Device::Simulator, .strict = true}).artifact().config,
            kMeasured);
}

TEST_F(Tuning, ADamagedFileIsNamedIgnoredAndKept) {
  const std::pair<std::string, std::string> cases[] = {
      {version_1().substr(0, 300), "not JSON"},
      {std::string("{\0\"\0", 4), "not UTF-8"},
      {"[1, 2]", "lacks \"format\""},
      {std::string(100000, '['), "nested too deeply"},
      {version_1("\"version\": 1", "\"version\": 2"), "version 2"},
      {version_1("Simulated H100", "H100"), "'H100' twice"}};
  for (const auto& [text, cause] : cases) {
    write(text);
    warnings_.clear();
    EXPECT_TRUE(find("").empty()) << cause;
    EXPECT_NE(warnings_.find(path_), std::string::npos) << cause;
    EXPECT_NE(warnings_.find(cause), std::string::npos) << warnings_;
    EXPECT_TRUE(refuses([] { tune(parse_spec(kDecode), quick()); }, cause));
    EXPECT_EQ(read(path_), text);
  }
}

TEST_F(Tuning, ABadEntryIsNamedAndTheOthersServe) {
  const std::array<std::string, 3> cases[] = {
      {R"("stages": 2)", R"("stages": 2.5)", R"("stages" must be a whole)"},
      {R"("warps": 1)", R"("warps": 4294967297)", R"("warps" must be a whole)"},
      {R"("warps": 1)", R"("warps": 1, "warps": 2)", "it has 'warps' twice"},
      {R"("warps": 1)", R"("wraps": 1)", "unknown key 'wraps'"},
      {R"("split_k")", R"("splitk")", "unknown key 'splitk'; did you mean 'split_k'?"},
      {R"("time_us": 9.5,)", "", R"("time_us" is missing)"},
      {"measured", "guessed", R"("basis")"},
      {"op=decode", "@specs.txt", R"("spec" may not name a file)"},
      {"op=decode", "op=decode split_k=2", R"("split_k" may not override)"}};
  for (const auto& [from, to, cause] : cases) {
    std::string text = version_1();
    write(text.replace(text.find(from, text.find("Simulated H100")), from.size(), to));
    warnings_.clear();
    const std::vector<TuningEntry> entries = find("");
    ASSERT_EQ(entries.size(), 1U) << cause;
    EXPECT_EQ(entries[0].basis, Basis::Estimated);
    EXPECT_NE(warnings_.find("entry 1 of 'Simulated H100': " + cause), std::string::npos)
        << warnings_;
  }
}

TEST_F(Tuning, AnEntryWithARemarkServesAndTheRemarkIsNamed) {
  write(version_1(R"("split_k")", R"("remark": "by hand", "split_k")"));
  EXPECT_EQ(find("").size(), 2U);
  EXPECT_NE(warnings_.find("unknown key 'remark'"), std::string::npos) << warnings_;
}

TEST_F(Tuning, AMissingFileIsNoNewsButAnEmptyOneIs) {
  EXPECT_TRUE(find("").empty());
  EXPECT_EQ(warnings_, "");
  write("");
  EXPECT_TRUE(find("").empty());
  EXPECT_NE(warnings_.find("it is empty"), std::string::npos);
}

TEST_F(Tuning, AFileDamagedDuringASweepIsKeptAndSoIsTheWork) {
  TuneOptions options = quick();
  options.on_progress = [&](const TuneProgress&) { write("{"); };
  const Spec spec = parse_spec("op=decode heads=5 head_dim=16");
  EXPECT_TRUE(refuses([&] { tune(spec, options); }, "will not write over"));
  EXPECT_EQ(read(path_), "{");
  std::filesystem::remove(path_);
  for (const Trial& trial : tune(spec, quick()).trials) EXPECT_TRUE(trial.resumed);
}

TEST_F(Tuning, SavingKeepsWhatALaterBuildWrote) {
  write(version_1("\"multistage\"", R"("ping-pong", "roles": [7])"));
  tune(parse_spec("op=decode heads=6 head_dim=16"), quick());
  EXPECT_TRUE(find("").empty());
  EXPECT_NE(warnings_.find("unknown schedule 'ping-pong'"), std::string::npos) << warnings_;
  for (const char* kept : {"ping-pong", "roles", "made up for the tests", "heads=6"}) {
    EXPECT_NE(read(path_).find(kept), std::string::npos) << kept;
  }
}

TEST_F(Tuning, AnEstimateNeverReplacesAMeasurement) {
  const std::string text = version_1("estimated", "measured");
  write(text);
  EXPECT_EQ(tune(parse_spec(kDecode), quick()).file, "");
  EXPECT_EQ(read(path_), text);
}

TEST_F(Tuning, GetKernelTakesAWinnerOfItsOwnProcess) {
  const std::string spec = "op=decode heads=7 head_dim=16";
  EXPECT_EQ(load(spec).config_reason.find("Tuned"), std::string::npos);
  const TuneResult result = tune(parse_spec(spec), quick());
  EXPECT_EQ(result.file, path_);
  EXPECT_EQ(load(spec).config_reason, describe(result.entry));
  EXPECT_EQ(load(spec).config, result.entry.winner.config);
}

TEST_F(Tuning, AStoppedSweepResumesAndRanksAlike) {
  const Spec spec = parse_spec("op=decode heads=8 head_dim=16 split_k=2");
  TuneOptions options = quick();
  options.most_tilings = 3;
  TuneOptions stopped = options;
  stopped.on_progress = [](const TuneProgress& progress) {
    if (progress.done == 2) throw Error("stop");
  };
  EXPECT_TRUE(refuses<Error>([&] { tune(spec, stopped); }, "stop"));
  EXPECT_FALSE(std::filesystem::exists(path_));

  const std::vector<Trial> resumed = tune(spec, options).trials;
  const std::vector<Trial> fresh = tune(spec, options).trials;
  EXPECT_EQ(std::ranges::count(resumed, true, &Trial::resumed), 2);
  EXPECT_EQ(std::ranges::count(fresh, true, &Trial::resumed), 0);
  ASSERT_EQ(resumed.size(), 3U);
  for (std::size_t i = 0; i < resumed.size(); ++i) {
    EXPECT_EQ(resumed[i].candidate, fresh.at(i).candidate);
    EXPECT_EQ(resumed[i].time_us, fresh.at(i).time_us);
    EXPECT_EQ(resumed[i].candidate.split_k, 2);
  }
  EXPECT_EQ(find_tuning(spec, Target::Sm90a).size(), 1U);
}

TEST_F(Tuning, SweepsThatSaveAtOnceLoseNoEntry) {
  constexpr int kSweeps = 6;
  const auto spec_of = [](int i) {
    return Spec{.op = Op::Decode, .heads = 9 + i, .head_dim = 16, .split_k = 1};
  };
  std::barrier all_done(kSweeps);
  TuneOptions options = quick();
  options.most_tilings = 1;
  options.on_progress = [&](const TuneProgress& progress) {
    if (progress.done == progress.total) all_done.arrive_and_wait();
  };
  std::vector<std::jthread> threads;
  threads.reserve(kSweeps);
  for (int i = 0; i < kSweeps; ++i) threads.emplace_back([&, i] { tune(spec_of(i), options); });
  threads.clear();
  for (int i = 0; i < kSweeps; ++i)
    EXPECT_EQ(find_tuning(spec_of(i), Target::Sm90a).size(), 1U) << i;
}

TEST_F(Tuning, RefusesBadOptions) {
  const auto refused = [](const char* spec, const TuneOptions& options, std::string_view message) {
    return refuses([&] { tune(parse_spec(spec), options); }, message);
  };
  EXPECT_TRUE(refused("op=merge heads=2 head_dim=16", {}, "must be decode, prefill or index"));
  EXPECT_TRUE(refused(kDecode, {.workload = {Batch(1, {2, 9})}}, "q_tokens=1"));
  EXPECT_TRUE(refused(kDecode, {.workload = {Batch(1, {1, -9})}}, "-9 keys"));
  EXPECT_TRUE(refused(kDecode, {.workload = {Batch(1, {1, 9}), Batch()}}, "batch 2"));
  EXPECT_TRUE(refused(kDecode, {.target = "h101"}, "unknown target"));
  EXPECT_TRUE(refused(kDecode, {.jobs = -1}, "jobs is -1"));
  EXPECT_TRUE(refused(kDecode, {.file = "a.json", .save = false}, "would be ignored"));
  EXPECT_TRUE(refused(kDecode, {.file = scratch_.path()}, "Is a directory"));
}

TEST(Cards, EachTargetHasOneAndProductsMatchByWholeWords) {
  for (const TargetInfo& info : targets()) {
    const tuning::Card& card = tuning::card_for(info.name);
    EXPECT_EQ(parse_target(card.product), info.target);
    EXPECT_TRUE(tuning::is_product(card.device_name, card.product));
  }
  EXPECT_EQ(tuning::card_for("h200").tb_per_s, 4.8);
  EXPECT_EQ(tuning::product_of("rtx-4090"), "RTX4090");
  EXPECT_FALSE(tuning::is_product("NVIDIA L40S", "L4"));
  EXPECT_EQ(tuning::card_of_device("NVIDIA H100 PCIe"), nullptr);
}

}  // namespace
}  // namespace attngen::jit
