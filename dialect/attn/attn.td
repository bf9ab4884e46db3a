include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Attn_Dialect : Dialect {
  let name = "attn";
  let cppNamespace = "::attngen::attn";
  let summary = "What an attention kernel computes, for any target";
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::math::MathDialect"];
  let useDefaultAttributePrinterParser = 1;
}

def Attn_TilesAttr : AttrDef<Attn_Dialect, "Tiles"> {
  let mnemonic = "tiles";
  let summary = "A tile configuration, and the schedule that it implies on the chosen target";
  let parameters = (ins StringRefParameter<>:$schedule, "int":$query_tile, "int":$key_tile,
                        "int":$warps, "int":$stages, StringRefParameter<>:$warp_split);
  let assemblyFormat = "`<` struct(params) `>`";
}

class Attn_Op<string mnemonic, list<Trait> traits = []> : Op<Attn_Dialect, mnemonic, traits>;

let cppNamespace = "::attngen::attn" in {
  def Attn_Phase : I32EnumAttr<"Phase", "decode, prefill or index", [
    I32EnumAttrCase<"Decode", 0, "decode">,
    I32EnumAttrCase<"Prefill", 1, "prefill">,
    I32EnumAttrCase<"Index", 2, "index">]>;

  def Attn_CacheLayout : I32EnumAttr<"CacheLayout", "paged, ragged, dense, ring or indexed", [
    I32EnumAttrCase<"Paged", 0, "paged">,
    I32EnumAttrCase<"Ragged", 1, "ragged">,
    I32EnumAttrCase<"Dense", 2, "dense">,
    I32EnumAttrCase<"Ring", 3, "ring">,
    I32EnumAttrCase<"Indexed", 4, "indexed">]>;

  def Attn_ScaleScope : I32EnumAttr<"ScaleScope", "tensor, head or token", [
    I32EnumAttrCase<"Tensor", 0, "tensor">,
    I32EnumAttrCase<"Head", 1, "head">,
    I32EnumAttrCase<"Token", 2, "token">]>;

  def Attn_HeadTable : I32EnumAttr<"HeadTable", "a tensor with one value per head", [
    I32EnumAttrCase<"AlibiSlopes", 0, "alibi_slopes">]>;

  def Attn_Fact : I32EnumAttr<"Fact", "batch, head, q_len or kv_len", [
    I32EnumAttrCase<"Batch", 0, "batch">,
    I32EnumAttrCase<"Head", 1, "head">,
    I32EnumAttrCase<"QLen", 2, "q_len">,
    I32EnumAttrCase<"KvLen", 3, "kv_len">]>;

  def Attn_Function : I32EnumAttr<"Function", "floor_divide, shift_left or shift_right", [
    I32EnumAttrCase<"FloorDivide", 0, "floor_divide">,
    I32EnumAttrCase<"ShiftLeft", 1, "shift_left">,
    I32EnumAttrCase<"ShiftRight", 2, "shift_right">]>;
}

class Attn_Range<int least, int most> :
    ConfinedAttr<I64Attr, [IntMinValue<least>, IntMaxValue<most>]>;
def Attn_Heads : Attn_Range<1, 256>;
def Attn_HeadDim : Attn_Range<16, 576>;
def Attn_WideType : TypeAttrOf<AnyTypeOf<[BF16, F16]>>;
class Attn_TypesAnd<list<Type> others> :
    TypeAttrOf<AnyTypeOf<[BF16, F16, F8E4M3FN, F8E5M2, F8E4M3FNUZ, F8E5M2FNUZ] # others>>;
def Attn_QueryType : Attn_TypesAnd<[]>;
def Attn_CacheType : Attn_TypesAnd<[I8, F4E2M1FN]>;
def Attn_ResultType : Attn_TypesAnd<[F32]>;
def Attn_FloatType : TypeAttrOf<AnyTypeOf<[BF16, F16, F32]>>;

def Attn_AttentionOp : Attn_Op<"attention", [
    IsolatedFromAbove, Symbol, HasParent<"::mlir::ModuleOp">,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let summary = "Attention of a batch of requests over a KV cache";
  let description = [{
    The attributes have the meanings of the spec keys. `invariant` stands in place of a `split_k`,
    `kept_slots` are the leading slots of a ring that it never overwrites, and `inputs` counts the
    launch's named inputs. `attn-choose-tiles` sets `tiles`, and `short_tiles` for a prefill's requests
    with few query tokens. `attn-to-tile` obeys them.
    A cache of f4E2M1FN is NVFP4, or with `mx` MXFP4, and `word_aligned` is kv_align=4.
    Each region is optional, and holds pure scalar operations on i1, i32 and
    f32, of `arith`, `math` and this dialect.

    - `mask` takes `(q_pos, kv_pos)` and yields whether the key is visible.
    - `score` takes `(score, head, q_pos, kv_pos)` and yields the new score. It receives the
      scaled dot product times `score_in`, and its result is multiplied by `score_out`.
    - `keys` is derived from `mask` by `attn-bound-keys`. It takes `(first_q_pos, last_q_pos,
      kv_len)` and yields one or two groups of four positions: outside `[begin, end)` none of those
      queries sees a key, and inside `[full_begin, full_end)` all of them see all. The
      pass also sets `most_keys`, if the mask limits how many keys one query sees.

    With `shared_prefix`, the requests' leading pages are left out, as far as the plan says, and
    the result joins another kernel's result over those pages. Positions count from their end.

    ```mlir
    attn.attention @causal decode heads = 32 kv_heads = 8 head_dim = 128 v_head_dim = 128
        types(bf16, f8E4M3FN) -> bf16 paged page_size = 16
    mask {
    ^bb0(%q_pos: i32, %kv_pos: i32):
      %visible = arith.cmpi sle, %kv_pos, %q_pos : i32
      attn.yield %visible : i1
    }
    ```
  }];
  let arguments = (ins
    SymbolNameAttr:$sym_name,
    Attn_Phase:$phase,
    Attn_Heads:$heads,
    Attn_Heads:$kv_heads,
    Attn_HeadDim:$head_dim,
    Attn_HeadDim:$v_head_dim,
    Attn_QueryType:$q_type,
    Attn_CacheType:$kv_type,
    Attn_ResultType:$out_type,
    Attn_CacheLayout:$kv_layout,
    OptionalAttr<Attn_Range<1, 1073741824>>:$page_size,
    OptionalAttr<Attn_Range<1, 16>>:$q_tokens,
    OptionalAttr<Attn_Range<1, 256>>:$split_k,
    UnitAttr:$invariant,
    OptionalAttr<Attn_ScaleScope>:$kv_scale,
    OptionalAttr<Attn_Range<1, 1073741824>>:$kept_slots,
    OptionalAttr<I32Attr>:$kv_format,
    UnitAttr:$sink_logits,
    UnitAttr:$lse,
    UnitAttr:$shared_prefix,
    OptionalAttr<Attn_Range<0, 1073741824>>:$most_keys,
    OptionalAttr<F32Attr>:$score_in,
    OptionalAttr<F32Attr>:$score_out,
    OptionalAttr<Attn_Range<1, 16>>:$inputs,
    OptionalAttr<Attn_TilesAttr>:$tiles,
    OptionalAttr<Attn_TilesAttr>:$short_tiles,
    OptionalAttr<Attn_WideType>:$sink_type,
    OptionalAttr<I32Attr>:$extra_kv_format,
    UnitAttr:$mx,
    UnitAttr:$swizzled_scales,
    UnitAttr:$word_aligned);
  let regions = (region MaxSizedRegion<1>:$mask, MaxSizedRegion<1>:$score, MaxSizedRegion<1>:$keys);
  let assemblyFormat = [{
    $sym_name $phase `heads` `=` $heads `kv_heads` `=` $kv_heads
    `head_dim` `=` $head_dim `v_head_dim` `=` $v_head_dim
    `types` `(` $q_type `,` $kv_type `)` `->` $out_type $kv_layout
    oilist(`page_size` `=` $page_size | `q_tokens` `=` $q_tokens | `split_k` `=` $split_k
         | `invariant` $invariant | `kv_scale` `=` $kv_scale | `kept_slots` `=` $kept_slots
         | `kv_format` `=` custom<Format>($kv_format) | `sink_logits` $sink_logits | `lse` $lse
         | `sink_type` `=` $sink_type | `shared_prefix` $shared_prefix | `most_keys` `=` $most_keys
         | `score_in` `=` $score_in | `score_out` `=` $score_out | `inputs` `=` $inputs
         | `extra_kv_format` `=` custom<Format>($extra_kv_format) | `mx` $mx
         | `swizzled_scales` $swizzled_scales | `word_aligned` $word_aligned
         | `tiles` `=` qualified($tiles) | `short_tiles` `=` qualified($short_tiles))
    (`mask` $mask^)? (`score` $score^)? (`keys` $keys^)? attr-dict-with-keyword
  }];
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def Attn_MergeOp : Attn_Op<"merge", [Symbol, HasParent<"::mlir::ModuleOp">]> {
  let summary = "Joins results over disjoint sets of keys by their log-sum-exp";
  let arguments = (ins
    SymbolNameAttr:$sym_name,
    Attn_Heads:$heads,
    Attn_HeadDim:$v_head_dim,
    Attn_ResultType:$out_type,
    UnitAttr:$lse,
    OptionalAttr<Attn_FloatType>:$part_type);
  let assemblyFormat = [{
    $sym_name `heads` `=` $heads `v_head_dim` `=` $v_head_dim `->` $out_type
    oilist(`lse` $lse | `part_type` `=` $part_type)
    attr-dict-with-keyword
  }];
  let hasVerifier = 1;
}

def Attn_AppendOp : Attn_Op<"append", [Symbol, HasParent<"::mlir::ModuleOp">]> {
  let summary = "Writes new keys and values into a cache, quantising them if it is narrow";
  let description = [{
    With a `rope_dim` it first rotates so many columns of the keys, and of the queries' `heads`.
  }];
  let arguments = (ins
    SymbolNameAttr:$sym_name,
    Attn_Heads:$kv_heads,
    Attn_HeadDim:$head_dim,
    Attn_HeadDim:$v_head_dim,
    Attn_WideType:$new_type,
    Attn_CacheType:$kv_type,
    Attn_CacheLayout:$kv_layout,
    OptionalAttr<Attn_Range<1, 1073741824>>:$page_size,
    OptionalAttr<Attn_ScaleScope>:$kv_scale,
    OptionalAttr<I32Attr>:$kv_format,
    UnitAttr:$mx,
    UnitAttr:$swizzled_scales,
    UnitAttr:$word_aligned,
    OptionalAttr<Attn_Range<8, 576>>:$rope_dim,
    OptionalAttr<Attn_Heads>:$heads,
    OptionalAttr<Attn_WideType>:$rope_type,
    UnitAttr:$interleaved);
  let assemblyFormat = [{
    $sym_name `kv_heads` `=` $kv_heads `head_dim` `=` $head_dim `v_head_dim` `=` $v_head_dim
    `types` `(` $new_type `)` `->` $kv_type $kv_layout
    oilist(`page_size` `=` $page_size | `kv_scale` `=` $kv_scale | `kv_format` `=` custom<Format>($kv_format)
         | `mx` $mx | `swizzled_scales` $swizzled_scales | `word_aligned` $word_aligned
         | `rope_dim` `=` $rope_dim | `heads` `=` $heads | `rope_type` `=` $rope_type
         | `interleaved` $interleaved)
    attr-dict-with-keyword
  }];
  let hasVerifier = 1;
}

def Attn_CalibrateOp : Attn_Op<"calibrate", [Symbol, HasParent<"::mlir::ModuleOp">]> {
  let summary = "Sets FP8 scales, once: each is the largest finite magnitude over its range";
  let arguments = (ins
    SymbolNameAttr:$sym_name,
    Attn_Heads:$heads,
    Attn_Heads:$kv_heads,
    Attn_HeadDim:$head_dim,
    Attn_HeadDim:$v_head_dim,
    Attn_WideType:$new_type,
    F32Attr:$k_range,
    F32Attr:$v_range,
    F32Attr:$q_range,
    UnitAttr:$per_head,
    UnitAttr:$latent);
  let assemblyFormat = [{
    $sym_name `heads` `=` $heads `kv_heads` `=` $kv_heads
    `head_dim` `=` $head_dim `v_head_dim` `=` $v_head_dim `types` `(` $new_type `)`
    `k_range` `=` $k_range `v_range` `=` $v_range `q_range` `=` $q_range (`per_head` $per_head^)?
    (`latent` $latent^)? attr-dict-with-keyword
  }];
  let hasVerifier = 1;
}

def Attn_LookupOp : Attn_Op<"lookup", [Pure, HasParent<"AttentionOp">]> {
  let summary = "Reads a head's entry of a launch argument";
  let arguments = (ins Attn_HeadTable:$table, I32:$head);
  let results = (outs F32:$result);
  let assemblyFormat = "$table `[` $head `]` attr-dict";
  let hasVerifier = 1;
}

def Attn_FactOp : Attn_Op<"fact", [Pure, HasParent<"AttentionOp">]> {
  let summary = "The query's head, or its request's number or lengths";
  let arguments = (ins Attn_Fact:$fact);
  let results = (outs I32:$result);
  let assemblyFormat = "$fact attr-dict";
  let hasVerifier = 1;
}

def Attn_InputOp : Attn_Op<"input", [Pure, HasParent<"AttentionOp">]> {
  let summary = "Reads a named input: a tensor at clamped indices, or without any a scalar";
  let arguments = (ins Attn_Range<0, 15>:$slot, StrAttr:$label, Variadic<I32>:$indices,
                       UnitAttr:$bytes);
  let results = (outs AnyTypeOf<[I32, F32]>:$result);
  let assemblyFormat =
      "$slot $label (`[` $indices^ `]`)? (`bytes` $bytes^)? attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def Attn_IntegerOp : Attn_Op<"integer", [Pure, HasParent<"AttentionOp">]> {
  let summary = "Integer functions that, unlike those of `arith`, are defined for all operands";
  let description = [{
    A quotient by 0 is 0, and one that overflows wraps. A count outside 0 to 31 shifts all bits out.
  }];
  let arguments = (ins Attn_Function:$function, I32:$lhs, I32:$rhs);
  let results = (outs I32:$result);
  let assemblyFormat = "$function $lhs `,` $rhs attr-dict";
}

def Attn_ToIntOp : Attn_Op<"to_int", [Pure, HasParent<"AttentionOp">]> {
  let summary = "Rounds towards zero and saturates. NaN gives 0";
  let arguments = (ins F32:$source);
  let results = (outs I32:$result);
  let assemblyFormat = "$source attr-dict";
}

def Attn_YieldOp : Attn_Op<"yield", [Pure, Terminator, HasParent<"AttentionOp">]> {
  let summary = "Gives a region's results";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "$values attr-dict `:` type($values)";
}
