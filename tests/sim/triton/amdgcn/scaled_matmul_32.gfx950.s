; Made by remake.py with Triton 3.6.0.
; Dynamic shared bytes: 8192
	.amdgcn_target "amdgcn-amd-amdhsa--gfx950"
	.amdhsa_code_object_version 5
	.text
	.globl	scaled_matmul
	.p2align	8
	.type	scaled_matmul,@function
scaled_matmul:
	s_load_dwordx2 s[2:3], s[0:1], 0x0
	s_load_dwordx8 s[4:11], s[0:1], 0x8
	s_load_dwordx4 s[12:15], s[0:1], 0x28
	s_waitcnt lgkmcnt(0)
	s_branch .LBB0_0
	.p2align	8
.LBB0_0:
	v_and_b32_e32 v46, 0xf0, v0
	v_lshlrev_b32_e32 v2, 4, v46
	v_mov_b32_e32 v3, 0
	v_or_b32_e32 v4, 0x1000, v2
	v_mov_b32_e32 v5, v3
	v_lshlrev_b32_e32 v76, 4, v0
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[4:5]
	v_and_b32_e32 v44, 0xf0, v76
	v_mov_b32_e32 v45, v3
	v_lshl_add_u64 v[4:5], s[6:7], 0, v[4:5]
	v_lshl_add_u64 v[6:7], s[2:3], 0, v[2:3]
	v_lshl_add_u64 v[14:15], v[8:9], 0, v[44:45]
	v_lshl_add_u64 v[8:9], v[4:5], 0, v[44:45]
	v_lshrrev_b32_e32 v4, 1, v0
	v_lshl_add_u64 v[12:13], v[6:7], 0, v[44:45]
	v_lshl_add_u64 v[6:7], s[6:7], 0, v[2:3]
	v_lshlrev_b32_e32 v2, 3, v0
	v_and_b32_e32 v4, 0x70, v4
	v_and_b32_e32 v77, 1, v0
	v_lshlrev_b32_e32 v5, 8, v0
	s_movk_i32 s3, 0x770
	v_lshl_add_u64 v[6:7], v[6:7], 0, v[44:45]
	v_and_b32_e32 v5, 0x1000, v5
	v_bitop3_b32 v4, v2, v4, s3 bitop3:0x6c
	v_lshl_add_u32 v10, v77, 11, 0
	v_add3_u32 v10, v10, v5, v4
	global_load_dwordx4 v[4:7], v[6:7], off
	v_and_b32_e32 v78, 32, v0
	v_and_b32_e32 v2, 0xf0, v2
	s_movk_i32 s3, 0x50
	s_movk_i32 s2, 0x70
	s_and_b32 s5, s5, 0xffff
	s_mov_b32 s7, 0x27000
	s_mov_b32 s6, 0x7ffffffe
	s_mov_b64 s[0:1], s[10:11]
	s_and_b32 s9, s9, 0xffff
	s_mov_b32 s10, s6
	s_mov_b32 s11, s7
	v_and_b32_e32 v1, 31, v0
	v_xad_u32 v45, v76, v46, 0
	s_movk_i32 s12, 0xf0
	s_waitcnt vmcnt(0)
	ds_write_b128 v10, v[4:7]
	global_load_dwordx4 v[4:7], v[8:9], off
	s_waitcnt vmcnt(0)
	ds_write_b128 v10, v[4:7] offset:128
	global_load_dwordx4 v[4:7], v[12:13], off
	global_load_dwordx4 v[8:11], v[14:15], off
	v_lshlrev_b32_e32 v12, 7, v0
	v_and_b32_e32 v12, 0x700, v12
	v_lshlrev_b32_e32 v13, 12, v77
	v_lshlrev_b32_e32 v14, 6, v78
	v_or3_b32 v40, v12, v13, v14
	v_bitop3_b32 v32, v40, s3, v2 bitop3:0x36
	s_movk_i32 s3, 0x60
	v_or_b32_e32 v28, v40, v2
	v_bitop3_b32 v36, v40, s3, v2 bitop3:0x36
	v_bitop3_b32 v2, v40, s2, v2 bitop3:0x36
	v_add_u32_e32 v12, 0, v28
	v_add_u32_e32 v2, 0, v2
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b128 v[12:15], v12
	ds_read_b128 v[40:43], v2
	buffer_load_ubyte v2, v0, s[4:7], 0 offen
	buffer_load_ubyte v79, v0, s[8:11], 0 offen
	v_xad_u32 v16, v28, 16, 0
	v_xad_u32 v20, v28, 32, 0
	v_xad_u32 v24, v28, 48, 0
	v_xad_u32 v28, v28, 64, 0
	v_add_u32_e32 v32, 0, v32
	v_add_u32_e32 v36, 0, v36
	ds_read_b128 v[16:19], v16
	ds_read_b128 v[20:23], v20
	ds_read_b128 v[24:27], v24
	ds_read_b128 v[28:31], v28
	ds_read_b128 v[32:35], v32
	ds_read_b128 v[36:39], v36
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_movk_i32 s2, 0x80
	s_waitcnt vmcnt(3)
	ds_write_b128 v45, v[4:7]
	s_waitcnt vmcnt(2)
	ds_write_b128 v45, v[8:11] offset:4096
	v_lshlrev_b32_e32 v5, 8, v1
	v_lshrrev_b32_e32 v4, 1, v78
	v_bitop3_b32 v7, v44, v5, v4 bitop3:0xde
	v_add_u32_e32 v8, 0, v7
	s_waitcnt lgkmcnt(0)
	s_barrier
	v_bitop3_b32 v6, v76, v4, s12 bitop3:0x6c
	ds_read_b128 v[44:47], v8
	v_xad_u32 v8, v7, 32, 0
	v_xad_u32 v7, v7, 64, 0
	ds_read_b128 v[48:51], v8
	ds_read_b128 v[52:55], v7
	v_bitop3_b32 v7, v6, s3, v5 bitop3:0x36
	v_add_u32_e32 v7, 0, v7
	ds_read_b128 v[56:59], v7
	v_bitop3_b32 v7, v6, s2, v5 bitop3:0x36
	v_add_u32_e32 v7, 0, v7
	s_movk_i32 s2, 0xa0
	ds_read_b128 v[60:63], v7
	v_bitop3_b32 v7, v6, s2, v5 bitop3:0x36
	v_add_u32_e32 v7, 0, v7
	s_movk_i32 s2, 0xc0
	ds_read_b128 v[64:67], v7
	v_bitop3_b32 v7, v6, s2, v5 bitop3:0x36
	s_movk_i32 s2, 0xe0
	v_bitop3_b32 v5, v6, s2, v5 bitop3:0x36
	v_add_u32_e32 v7, 0, v7
	v_add_u32_e32 v5, 0, v5
	ds_read_b128 v[68:71], v7
	ds_read_b128 v[72:75], v5
	v_lshlrev_b32_e32 v5, 1, v0
	v_and_b32_e32 v5, 0x7c, v5
	v_lshrrev_b32_e32 v6, 6, v0
	v_lshlrev_b32_e32 v7, 7, v77
	v_add_u32_e32 v5, 0, v5
	v_add3_u32 v8, v5, v6, v7
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(1)
	ds_write_b8 v8, v2
	v_and_b32_e32 v2, 0x70, v76
	v_bfe_u32 v5, v0, 3, 2
	v_lshlrev_b32_e32 v6, 2, v78
	v_add_u32_e32 v2, 0, v2
	v_add3_u32 v11, v2, v6, v5
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_u8 v2, v11
	ds_read_u8 v6, v11 offset:4
	ds_read_u8 v5, v11 offset:8
	ds_read_u8 v7, v11 offset:12
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(0)
	ds_write_b8 v8, v79
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_u8 v8, v11
	ds_read_u8 v10, v11 offset:4
	ds_read_u8 v9, v11 offset:8
	ds_read_u8 v11, v11 offset:12
	v_and_b32_e32 v0, 0xc0, v0
	v_cmp_eq_u32_e32 vcc, 0, v0
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB0_2
	v_lshlrev_b16_e32 v0, 8, v6
	v_or_b32_e32 v0, v2, v0
	v_lshlrev_b16_e32 v2, 8, v7
	v_or_b32_sdwa v2, v5, v2 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	s_waitcnt lgkmcnt(0)
	v_lshlrev_b16_e32 v5, 8, v11
	v_or_b32_sdwa v0, v0, v2 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_lshlrev_b16_e32 v2, 8, v10
	v_or_b32_e32 v2, v8, v2
	v_or_b32_sdwa v5, v9, v5 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:DWORD
	s_nop 0
	v_or_b32_sdwa v2, v2, v5 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:DWORD
	v_mov_b32_e32 v5, v3
	s_nop 0
	v_mfma_scale_f32_32x32x64_f8f6f4 a[0:15], v[12:19], v[44:51], 0, v2, v0 op_sel_hi:[0,0,0] cbsz:1
	v_mfma_scale_f32_32x32x64_f8f6f4 a[0:15], v[20:27], v[52:59], a[0:15], v2, v0 op_sel:[1,1,0] op_sel_hi:[0,0,0] cbsz:1
	v_mfma_scale_f32_32x32x64_f8f6f4 a[0:15], v[28:35], v[60:67], a[0:15], v2, v0 op_sel_hi:[1,1,0] cbsz:1
	v_mfma_scale_f32_32x32x64_f8f6f4 a[0:15], v[36:43], v[68:75], a[0:15], v2, v0 op_sel:[1,1,0] op_sel_hi:[1,1,0] cbsz:1
	v_lshlrev_b32_e32 v2, 7, v1
	v_lshl_add_u64 v[0:1], s[0:1], 0, v[2:3]
	v_lshl_add_u64 v[0:1], v[0:1], 0, v[4:5]
	s_nop 15
	s_nop 0
	global_store_dwordx4 v[0:1], a[0:3], off
	global_store_dwordx4 v[0:1], a[4:7], off offset:32
	global_store_dwordx4 v[0:1], a[8:11], off offset:64
	global_store_dwordx4 v[0:1], a[12:15], off offset:96
.LBB0_2:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel scaled_matmul
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 56
		.amdhsa_user_sgpr_count 16
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 14
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 96
		.amdhsa_next_free_sgpr 16
		.amdhsa_accum_offset 80
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_xnack_mask 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
	.end_amdhsa_kernel
	.text
.Lfunc_end0:
	.size	scaled_matmul, .Lfunc_end0-scaled_matmul
	.text
	.p2alignl 6, 3212836864
	.text
	.section	".note.GNU-stack","",@progbits
	.amdgpu_metadata
---
amdhsa.kernels:
  - .agpr_count:     16
    .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         8
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         16
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         24
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         32
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         40
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .offset:         48
        .size:           8
        .value_kind:     global_buffer
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 56
    .max_flat_workgroup_size: 256
    .name:           scaled_matmul
    .private_segment_fixed_size: 0
    .sgpr_count:     22
    .sgpr_spill_count: 0
    .symbol:         scaled_matmul.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     96
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx950
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
