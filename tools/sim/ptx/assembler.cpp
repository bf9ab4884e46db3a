#include "tools/sim/ptx/assembler.h"

#include <algorithm>
#include <utility>

#include "tools/sim/core/fault.h"
#include "tools/sim/core/text.h"
#include "tools/sim/ptx/control_flow.h"
#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/opcodes.h"
#include "tools/sim/ptx/symbols.h"

namespace attngen::sim::ptx {
namespace {

constexpr std::uint32_t kMostVariableBytes = 512 << 10;
constexpr std::size_t kMostInstructions = 1 << 22;

bool equals(std::uint32_t a, std::uint32_t b) { return a == b; }

void fail_assertion(const Instruction& /*instruction*/, Warp& /*warp*/, Mask active) {
  throw Fault(FaultKind::kTrap, first_lane(active), "an assertion failed");
}

void fail_jump(const Instruction& /*instruction*/, Warp& /*warp*/, Mask active) {
  throw Fault(FaultKind::kIllegalOperand, first_lane(active), "the index is past the jump table");
}

// Places a variable after the `used_bytes` of its state space.
std::uint32_t place(const Declaration& variable, std::uint32_t& used_bytes) {
  const std::uint32_t alignment = variable.alignment_bytes;
  const std::uint32_t offset = (used_bytes + alignment - 1) / alignment * alignment;
  if (offset + variable.size_bytes() > kMostVariableBytes) {
    throw LoadError(variable.line, concat("'", variable.name, "' does not fit its state space"));
  }
  used_bytes = offset + variable.size_bytes();
  return offset;
}

// ptxas gives a kernel that uses setmaxnreg all the registers that its directives allow.
std::uint32_t entry_registers(const Function& entry) {
  const std::optional<Dim3> block =
      entry.required_threads ? entry.required_threads : entry.max_threads;
  const std::uint64_t threads = block ? volume(*block) * entry.least_blocks_per_sm : 0;
  if (entry.most_registers > 0 || threads == 0) return (entry.most_registers + 7) / 8 * 8;
  return std::min<std::uint64_t>(65536 / threads / 8 * 8, 256);
}

class Assembler {
 public:
  Assembler(const ModuleSyntax& syntax, const Function& entry)
      : module_(syntax), entry_(entry), symbols_(kernel_) {}

  Kernel run(const GlobalAddresses& globals) {
    kernel_.name = entry_.name;
    kernel_.max_threads = entry_.max_threads;
    kernel_.required_threads = entry_.required_threads;
    symbols_.always();  // Takes slot 0, which an instruction's unused operands name.
    kernel_.entry_registers = entry_registers(entry_);
    symbols_.open_scope();
    for (const auto& [name, address] : globals) {
      symbols_.define(name, {.space = Space::kGlobal, .address = address});
    }
    lay_out_shared_memory();
    for (const Declaration& parameter : entry_.parameters) {
      const std::uint32_t offset = place(parameter, kernel_.parameter_bytes);
      kernel_.parameters.push_back({offset, static_cast<std::uint32_t>(parameter.size_bytes())});
      symbols_.define(parameter.name, {.space = Space::kParam, .address = offset});
    }

    add_scope(*entry_.body);
    kernel_.code.push_back({.guard = symbols_.always(), .flow = Flow::kExit, .line = entry_.line});
    for (Instruction& instruction : kernel_.code) {
      if (instruction.flow == Flow::kBranch) instruction.target = places_[instruction.target];
    }
    analyze_control_flow(kernel_.code, symbols_.always());
    return std::move(kernel_);
  }

 private:
  // Until the end, a branch's target is an index into `places_`.
  using PlaceIndex = std::uint32_t;
  struct LabelEntry {
    PlaceIndex place;
    const Label* label;
  };
  struct Call {
    const Function* callee;
    PlaceIndex return_place;
  };

  const Function* find_function(std::string_view name) const {
    const auto found = std::ranges::find_if(module_.functions, [&](const Function& function) {
      return function.name == name && function.body && !function.is_kernel;
    });
    return found == module_.functions.end() ? nullptr : &*found;
  }

  // Finds the shared variables that a scope declares or mentions, through calls too. Those of other
  // kernels take no room in this one.
  void find_shared(const Scope& scope, std::vector<const Declaration*>& variables,
                   std::vector<const Function*>& visited) const {
    const auto add = [&](const Declaration& variable) {
      if (variable.space == Space::kShared && std::ranges::count(variables, &variable) == 0) {
        variables.push_back(&variable);
      }
    };
    for (const auto& item : scope.items) {
      if (const auto* inner = std::get_if<Scope>(&item)) find_shared(*inner, variables, visited);
      if (const auto* variable = std::get_if<Declaration>(&item)) add(*variable);
      const auto* statement = std::get_if<Statement>(&item);
      if (statement == nullptr) continue;
      for (const Operand& operand : statement->operands) {
        for (const Declaration& variable : module_.variables) {
          if (variable.name == operand.name) add(variable);
        }
        const Function* callee =
            statement->opcode == "call" ? find_function(operand.name) : nullptr;
        if (callee != nullptr && std::ranges::count(visited, callee) == 0) {
          visited.push_back(callee);
          find_shared(*callee->body, variables, visited);
        }
      }
    }
  }

  // Arrays without a size all start where the fixed ones end.
  void lay_out_shared_memory() {
    std::vector<const Declaration*> variables;
    std::vector<const Function*> visited;
    find_shared(*entry_.body, variables, visited);
    std::uint32_t& used_bytes = kernel_.static_shared_bytes;
    for (const Declaration* variable : variables) {
      if (variable->elements > 0) shared_offsets_[variable] = place(*variable, used_bytes);
    }
    for (const Declaration* variable : variables) {
      if (variable->elements == 0) place(*variable, used_bytes);
    }
    for (const Declaration* variable : variables) shared_offsets_.try_emplace(variable, used_bytes);
    for (const Declaration& variable : module_.variables) {
      if (shared_offsets_.contains(&variable)) declare(variable);
    }
  }

  void declare(const Declaration& declaration) {
    if (!declaration.space) {
      symbols_.declare_registers(declaration.name, declaration.range, storage_of(declaration.type));
    } else if (declaration.space == Space::kShared) {
      symbols_.define(declaration.name, {.space = Space::kShared,
                                         .address = kSharedBase + shared_offsets_[&declaration]});
    } else if (declaration.space == Space::kGlobal) {
      throw LoadError(declaration.line, "global variables belong outside functions");
    } else {
      symbols_.define(declaration.name,
                      {.space = Space::kLocal, .address = place(declaration, kernel_.local_bytes)});
    }
  }

  PlaceIndex new_place() {
    places_.push_back(0);
    return places_.size() - 1;
  }

  void add_scope(const Scope& scope) {
    symbols_.open_scope();
    labels_.emplace_back();
    for (const auto& item : scope.items) {
      const auto* label = std::get_if<Label>(&item);
      if (label && !labels_.back().try_emplace(label->name, new_place(), label).second) {
        throw LoadError(label->line, concat("the label '", label->name, "' is defined twice"));
      }
    }
    for (const auto& item : scope.items) {
      if (const auto* statement = std::get_if<Statement>(&item)) {
        add_statement(*statement);
      } else if (const auto* declaration = std::get_if<Declaration>(&item)) {
        declare(*declaration);
      } else if (const auto* label = std::get_if<Label>(&item)) {
        places_[labels_.back().at(label->name).place] = kernel_.code.size();
      } else {
        add_scope(std::get<Scope>(item));
      }
    }
    labels_.pop_back();
    symbols_.close_scope();
  }

  LabelEntry find_label(const Decoder& decoder, const Operand& operand) const {
    for (std::size_t depth = labels_.size(); depth-- > 0;) {
      const auto found = labels_[depth].find(operand.name);
      if (found != labels_[depth].end()) return found->second;
    }
    decoder.refuse(concat("uses the unknown label '", operand.name, "'"));
  }

  void add_statement(const Statement& statement) {
    Decoder decoder(statement, module_.target, symbols_, kernel_.code);
    if (kernel_.code.size() > kMostInstructions) decoder.refuse("makes the kernel too long");
    const std::string_view opcode = statement.opcode;
    if (opcode == "mbarrier") kernel_.has_mbarriers = true;
    if (opcode == "setmaxnreg") kernel_.sets_registers = true;
    decoder.out.reads_parameter =
        opcode == "ld" && std::ranges::count(statement.modifiers, "param") > 0;
    if (opcode == "wgmma") kernel_.has_wgmma = true;
    if (opcode == "tcgen05") {
      kernel_.has_tcgen05 = true;
      kernel_.has_tcgen05_fences |= std::ranges::any_of(
          statement.modifiers, [](std::string_view word) { return word.starts_with("fence"); });
    }
    if (opcode == "call") return add_call(decoder);
    if (opcode == "brx") return add_jump_table(decoder);
    if (opcode == "bra") {
      decoder.take("uni");
      decoder.require_operands(1);
      decoder.out.flow = Flow::kBranch;
      decoder.out.target = find_label(decoder, decoder.operand(0)).place;
    } else if (opcode == "ret" || opcode == "exit") {
      decoder.take("uni");
      const bool returns = opcode == "ret" && !calls_.empty();
      decoder.out.flow = returns ? Flow::kBranch : Flow::kExit;
      if (returns) decoder.out.target = calls_.back().return_place;
    } else if (const Opcode* row = find_opcode(statement)) {
      row->decode(decoder);
    } else {
      decoder.unsupported();
    }
    decoder.finish();
  }

  // Emits the statement as a branch over what follows, taken by the lanes that its guard excludes.
  PlaceIndex add_guarded_region(Decoder& decoder) {
    decoder.take("uni");
    decoder.out.flow = Flow::kBranch;
    decoder.out.guard_flip = ~decoder.out.guard_flip;
    decoder.out.target = new_place();
    decoder.finish();
    return decoder.out.target;
  }

  void add_jump_table(Decoder& decoder) {
    decoder.require("idx");
    decoder.require_operands(2);
    const Slot index = decoder.source(decoder.operand(0), Storage::kWord);
    const auto& targets = find_label(decoder, decoder.operand(1)).label->branch_targets;
    const PlaceIndex end = add_guarded_region(decoder);
    const auto add_step = [&](Slot guard, const Instruction& step) {
      decoder.out.guard = guard;
      decoder.out.guard_flip = 0;
      decoder.emit_step(step);
    };
    const Slot matches = decoder.temporary(Storage::kPredicate);
    for (std::size_t entry = 0; entry < targets.size(); ++entry) {
      add_step(symbols_.always(),
               {.run = Elementwise<equals>::run,
                .operands = {matches, index, decoder.constant(Storage::kWord, entry)}});
      add_step(matches,
               {.flow = Flow::kBranch, .target = find_label(decoder, targets[entry]).place});
    }
    add_step(symbols_.always(), {.run = fail_jump});
    places_[end] = kernel_.code.size();
  }

  // The callee's parameters become other names for the caller's arguments.
  std::vector<std::pair<std::string_view, Symbol>> bind_arguments(
      Decoder& decoder, const std::vector<Declaration>& parameters, std::size_t operand_index) {
    std::vector<std::pair<std::string_view, Symbol>> bindings;
    if (parameters.empty()) return bindings;
    const std::span<const Operand> arguments = decoder.elements(operand_index, parameters.size());
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      const std::optional<Symbol> argument = symbols_.find(arguments[index].name);
      if (!argument || argument->space != Space::kLocal || !parameters[index].space) {
        decoder.refuse("can only pass .param variables");
      }
      bindings.emplace_back(parameters[index].name, *argument);
    }
    return bindings;
  }

  void add_call(Decoder& decoder) {
    const std::size_t name_index = decoder.operand(0).kind == Operand::Kind::kList ? 1 : 0;
    const std::string_view name = decoder.operand(name_index).name;
    if (name == "__assertfail") {
      decoder.take("uni");
      decoder.out.run = fail_assertion;
      return decoder.finish();
    }
    const Function* callee = find_function(name);
    if (callee == nullptr) decoder.refuse(concat("names '", name, "', which has no body here"));
    if (std::ranges::count(calls_, callee, &Call::callee) > 0) {
      decoder.refuse(concat("makes '", name, "' recursive, which the simulator cannot run"));
    }
    const auto results = bind_arguments(decoder, callee->results, 0);
    const auto parameters = bind_arguments(decoder, callee->parameters, name_index + 1);

    calls_.push_back({callee, add_guarded_region(decoder)});
    symbols_.open_scope();
    for (const auto& [formal, symbol] : results) symbols_.define(formal, symbol);
    for (const auto& [formal, symbol] : parameters) symbols_.define(formal, symbol);
    add_scope(*callee->body);
    symbols_.close_scope();
    places_[calls_.back().return_place] = kernel_.code.size();
    calls_.pop_back();
  }

  const ModuleSyntax& module_;
  const Function& entry_;
  Kernel kernel_;
  Symbols symbols_;
  std::map<const Declaration*, std::uint32_t> shared_offsets_;
  std::vector<std::map<std::string_view, LabelEntry>> labels_;
  std::vector<std::uint32_t> places_;
  std::vector<Call> calls_;
};

}  // namespace

Kernel assemble(const ModuleSyntax& syntax, const Function& entry, const GlobalAddresses& globals) {
  return Assembler(syntax, entry).run(globals);
}

}  // namespace attngen::sim::ptx
