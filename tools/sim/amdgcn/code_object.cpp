#include "tools/sim/amdgcn/code_object.h"

#include <llvm/BinaryFormat/MsgPackDocument.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/AMDHSAKernelDescriptor.h>

#include <algorithm>
#include <cstring>

#include "tools/sim/amdgcn/registers.h"
#include "tools/sim/core/text.h"

namespace attngen::sim::amdgcn {
namespace {

namespace elf = llvm::ELF;
namespace hsa = llvm::amdhsa;
using ElfFile = llvm::object::ELF64LEFile;
using llvm::msgpack::DocNode;
using NodeType = llvm::msgpack::Type;

constexpr std::uint64_t kMostImageBytes = std::uint64_t{1} << 30;
constexpr std::uint32_t kMostSegmentBytes = 1 << 20;
// A chip that preloads arguments skips the code that loads them on the others.
constexpr std::uint64_t kPreloadPrologueBytes = 256;

void require(bool condition, const std::string& message) {
  if (!condition) throw LoadError(message);
}

void check(llvm::Error error) {
  if (error) throw LoadError("the code object is damaged: " + llvm::toString(std::move(error)));
}

template <class T>
T checked(llvm::Expected<T> result) {
  check(result.takeError());
  return std::move(*result);
}

elf::Elf64_Ehdr read_header(const void* image) {
  require(std::strncmp(static_cast<const char*>(image), elf::ElfMagic, 4) == 0,
          "the image is no ELF file");
  elf::Elf64_Ehdr header;
  std::memcpy(&header, image, sizeof(header));
  require(header.getFileClass() == elf::ELFCLASS64 && header.e_machine == elf::EM_AMDGPU &&
              header.e_ident[elf::EI_OSABI] == elf::ELFOSABI_AMDGPU_HSA,
          "the ELF file is no AMDGPU code object");
  return header;
}

void check_header(const elf::Elf64_Ehdr& header, const Chip& chip) {
  require(header.e_type == elf::ET_DYN, "the code object is not linked");
  const int abi = header.e_ident[elf::EI_ABIVERSION];
  require(abi == elf::ELFABIVERSION_AMDGPU_HSA_V5 || abi == elf::ELFABIVERSION_AMDGPU_HSA_V6,
          concat("the code object has version ", abi + 2, ", and not 5 or 6"));
  const unsigned flags = header.e_flags;
  if ((flags & elf::EF_AMDGPU_MACH) != chip.machine) {
    throw WrongChipError(concat("the code object is for another chip than ", chip.name));
  }
  if ((flags & elf::EF_AMDGPU_FEATURE_XNACK_V4) == elf::EF_AMDGPU_FEATURE_XNACK_ON_V4 ||
      (flags & elf::EF_AMDGPU_FEATURE_SRAMECC_V4) == elf::EF_AMDGPU_FEATURE_SRAMECC_OFF_V4) {
    throw WrongChipError("the code object needs xnack+ or sramecc-, but the chip is " +
                         concat(chip.name, ":sramecc+:xnack-"));
  }
}

std::vector<std::byte> load_segments(const ElfFile& file) {
  std::vector<std::byte> memory;
  for (const auto& segment : checked(file.program_headers())) {
    if (segment.p_type != elf::PT_LOAD) continue;
    const auto contents = checked(file.getSegmentContents(segment));
    require(segment.p_vaddr < kMostImageBytes && segment.p_memsz < kMostImageBytes &&
                contents.size() <= segment.p_memsz,
            "a segment of the code object is too large");
    memory.resize(std::max<std::size_t>(memory.size(), segment.p_vaddr + segment.p_memsz));
    std::ranges::copy(std::as_bytes(std::span(contents)), memory.begin() + segment.p_vaddr);
  }
  return memory;
}

llvm::StringRef find_metadata(const ElfFile& file) {
  llvm::StringRef found;
  for (const auto& segment : checked(file.program_headers())) {
    if (segment.p_type != elf::PT_NOTE) continue;
    llvm::Error error = llvm::Error::success();
    for (const auto& note : file.notes(segment, error)) {
      if (note.getType() == elf::NT_AMDGPU_METADATA) found = note.getDescAsStringRef(4);
    }
    check(std::move(error));
  }
  return found;
}

std::uint64_t find_symbol(const ElfFile& file, const std::string& name) {
  for (const auto& section : checked(file.sections())) {
    if (section.sh_type != elf::SHT_DYNSYM) continue;
    const llvm::StringRef names = checked(file.getStringTableForSymtab(section));
    for (const auto& symbol : checked(file.symbols(&section))) {
      if (checked(symbol.getName(names)) == name) return symbol.st_value;
    }
  }
  throw LoadError("the code object exports no symbol " + name);
}

bool has(DocNode& map, const char* key) {
  return !map.isEmpty() && map.isMap() && map.getMap().find(key) != map.getMap().end();
}

DocNode& field(DocNode& map, const char* key, NodeType type) {
  require(has(map, key) && map.getMap()[key].getKind() == type,
          concat("the code object's metadata lacks ", key));
  return map.getMap()[key];
}

std::uint32_t number(DocNode& map, const char* key) {
  return field(map, key, NodeType::UInt).getUInt();
}

std::string text(DocNode& map, const char* key) {
  return field(map, key, NodeType::String).getString().str();
}

void read_arguments(DocNode& metadata, CodeObject::Entry& entry) {
  entry.setup.segment_bytes = number(metadata, ".kernarg_segment_size");
  require(entry.setup.segment_bytes <= kMostSegmentBytes, "a kernel's arguments are too large");
  if (!has(metadata, ".args")) return;
  for (DocNode& argument : field(metadata, ".args", NodeType::Array).getArray()) {
    const Argument place{number(argument, ".offset"), number(argument, ".size")};
    require(std::uint64_t{place.offset} + place.bytes <= entry.setup.segment_bytes,
            "an argument lies beyond its kernel's .kernarg_segment_size");
    if (std::string kind = text(argument, ".value_kind"); kind.starts_with("hidden_")) {
      entry.setup.hidden_arguments.push_back({std::move(kind), place});
    } else {
      entry.kernel.arguments.push_back(place);
      entry.kernel.argument_bytes =
          std::max(entry.kernel.argument_bytes, place.offset + place.bytes);
    }
  }
}

std::optional<Dim3> read_required_block(DocNode& metadata) {
  if (!has(metadata, ".reqd_workgroup_size")) return std::nullopt;
  auto& sizes = field(metadata, ".reqd_workgroup_size", NodeType::Array).getArray();
  Dim3 block{};
  for (std::size_t axis = 0; axis < block.size(); ++axis) {
    require(sizes.size() == block.size() && sizes[axis].getKind() == NodeType::UInt,
            ".reqd_workgroup_size is not three numbers");
    block[axis] = sizes[axis].getUInt();
  }
  return block;
}

std::uint32_t bits(std::uint32_t word, std::uint32_t mask) {
  return (word & mask) >> std::countr_zero(mask);
}

// The order is that of "Initial Kernel Execution State" in LLVM's AMDGPU guide.
std::vector<KernelSetup::Scalar> read_scalars(const hsa::kernel_descriptor_t& descriptor,
                                              const Chip& chip) {
  using enum KernelSetup::Scalar;
  std::vector<KernelSetup::Scalar> scalars;
  const auto add_user = [&](std::uint32_t mask, std::initializer_list<KernelSetup::Scalar> each) {
    if (bits(descriptor.kernel_code_properties, mask) != 0) scalars.insert(scalars.end(), each);
  };
  add_user(hsa::KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_PTR, {kDispatchLow, kDispatchHigh});
  add_user(hsa::KERNEL_CODE_PROPERTY_ENABLE_SGPR_QUEUE_PTR, {kUnused, kUnused});
  add_user(hsa::KERNEL_CODE_PROPERTY_ENABLE_SGPR_KERNARG_SEGMENT_PTR,
           {kArgumentsLow, kArgumentsHigh});
  add_user(hsa::KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_ID, {kUnused, kUnused});
  add_user(hsa::KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_SIZE, {kUnused});
  scalars.insert(scalars.end(), bits(descriptor.kernarg_preload, hsa::KERNARG_PRELOAD_SPEC_LENGTH),
                 kPreloaded);

  const std::uint32_t resources = descriptor.compute_pgm_rsrc2;
  const std::uint32_t count =
      bits(resources, chip.is(Family::kCdna5) ? hsa::COMPUTE_PGM_RSRC2_GFX125_USER_SGPR_COUNT
                                              : hsa::COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT);
  require(scalars.size() <= count, "a kernel descriptor enables more user SGPRs than it counts");
  scalars.resize(count, kUnused);
  if (chip.has_split_counters()) return scalars;  // Its block's place is in temporaries.
  if (bits(resources, hsa::COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X))
    scalars.push_back(kBlockX);
  if (bits(resources, hsa::COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Y))
    scalars.push_back(kBlockY);
  if (bits(resources, hsa::COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Z))
    scalars.push_back(kBlockZ);
  return scalars;
}

std::uint32_t read_mode(std::uint32_t resources, const Chip& chip) {
  const auto flag = [&](std::uint32_t mask, std::uint32_t in_mode) {
    return bits(resources, mask) * in_mode;
  };
  const std::uint32_t rounding_and_subnormals =
      resources >> hsa::COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT & 0xFF;
  const std::uint32_t choices =
      chip.has_split_counters()
          ? kModeClampsNan
          : flag(hsa::COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP, kModeClampsNan) |
                flag(hsa::COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE, kModeIeee);
  return rounding_and_subnormals | choices |
         flag(hsa::COMPUTE_PGM_RSRC1_GFX9_PLUS_FP16_OVFL, kModeSaturates);
}

void read_descriptor(std::span<const std::byte> memory, std::uint64_t address, const Chip& chip,
                     CodeObject::Entry& entry) {
  hsa::kernel_descriptor_t descriptor;
  require(address < memory.size() && memory.size() - address >= sizeof(descriptor),
          "a kernel descriptor lies outside the code object");
  std::memcpy(&descriptor, &memory[address], sizeof(descriptor));
  auto& [kernel, setup] = entry;
  kernel.static_shared_bytes = descriptor.group_segment_fixed_size;
  kernel.scratch_bytes = descriptor.private_segment_fixed_size;
  require(kernel.scratch_bytes <= kMostSegmentBytes, "a kernel asks for too much scratch memory");

  const std::uint32_t preload = descriptor.kernarg_preload;
  setup.entry_address =
      address + descriptor.kernel_code_entry_byte_offset +
      (bits(preload, hsa::KERNARG_PRELOAD_SPEC_LENGTH) != 0 && !chip.has_32_lanes()
           ? kPreloadPrologueBytes
           : 0);
  setup.preload_offset_bytes = 4 * bits(preload, hsa::KERNARG_PRELOAD_SPEC_OFFSET);
  setup.scalars = read_scalars(descriptor, chip);
  setup.thread_axes =
      1 + bits(descriptor.compute_pgm_rsrc2, hsa::COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID);
  setup.mode = read_mode(descriptor.compute_pgm_rsrc1, chip);
  require(
      is_simulated_mode(setup.mode),
      concat("kernel '", kernel.name, "' asks for a floating-point mode that is not simulated"));

  const std::uint32_t granules =
      1 + bits(descriptor.compute_pgm_rsrc1, hsa::COMPUTE_PGM_RSRC1_GRANULATED_WORKITEM_VGPR_COUNT);
  if (chip.has_32_lanes()) {
    require(bits(descriptor.kernel_code_properties,
                 hsa::KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32) != 0,
            concat("kernel '", kernel.name,
                   "' has waves of 64 lanes, which only CDNA's are simulated with"));
    setup.vector_registers = (chip.is(Family::kCdna5) ? 16 : 8) * granules;
    return;
  }
  const std::uint32_t accumulator_offset =
      4 * (1 + bits(descriptor.compute_pgm_rsrc3, hsa::COMPUTE_PGM_RSRC3_GFX90A_ACCUM_OFFSET));
  setup.vector_registers = std::min(accumulator_offset, 8 * granules);
  setup.accumulators = std::min(8 * granules - setup.vector_registers, 256U);
}

}  // namespace

std::size_t code_object_bytes(const void* image) {
  const elf::Elf64_Ehdr header = read_header(image);
  // Linkers put the section headers last.
  const std::uint64_t bytes = header.e_shoff + std::uint64_t{header.e_shnum} * header.e_shentsize;
  require(bytes >= sizeof(header) && bytes < kMostImageBytes, "the code object is damaged");
  return bytes;
}

CodeObject read_code_object(std::span<const std::byte> image, const Chip& chip) {
  require(image.size() >= sizeof(elf::Elf64_Ehdr), "the image is no ELF file");
  check_header(read_header(image.data()), chip);
  // LLVM reads the file's tables in place, so it needs them aligned.
  const std::string aligned(reinterpret_cast<const char*>(image.data()), image.size());
  const ElfFile file = checked(ElfFile::create(aligned));

  CodeObject object{.memory = load_segments(file)};
  for (const auto& section : checked(file.sections())) {
    require(section.sh_type != elf::SHT_RELA || (section.sh_flags & elf::SHF_ALLOC) == 0,
            "the code object has dynamic relocations, which the simulator does not apply");
    if ((section.sh_flags & elf::SHF_EXECINSTR) == 0) continue;
    require(section.sh_addr <= object.memory.size() &&
                section.sh_size <= object.memory.size() - section.sh_addr,
            "code lies outside the code object's segments");
    object.code.push_back({section.sh_addr, section.sh_size});
  }
  std::ranges::sort(object.code, {}, &CodeObject::Section::address);

  llvm::msgpack::Document document;
  require(document.readFromBlob(find_metadata(file), false), "the code object has no metadata");
  for (DocNode& metadata :
       field(document.getRoot(), "amdhsa.kernels", NodeType::Array).getArray()) {
    CodeObject::Entry& entry = object.entries.emplace_back();
    entry.kernel.name = text(metadata, ".name");
    entry.kernel.vector_registers = number(metadata, ".vgpr_count");
    entry.kernel.scalar_registers = number(metadata, ".sgpr_count");
    entry.kernel.most_block_threads = number(metadata, ".max_flat_workgroup_size");
    entry.kernel.required_block = read_required_block(metadata);
    read_arguments(metadata, entry);
    read_descriptor(object.memory, find_symbol(file, text(metadata, ".symbol")), chip, entry);
  }
  return object;
}

}  // namespace attngen::sim::amdgcn
