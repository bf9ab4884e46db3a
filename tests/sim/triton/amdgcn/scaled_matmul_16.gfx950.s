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
	v_and_b32_e32 v19, 0x80, v0
	v_and_b32_e32 v1, 0xf0, v0
	v_and_b32_e32 v18, 15, v0
	v_lshrrev_b32_e32 v2, 3, v19
	v_or_b32_e32 v20, v2, v18
	v_lshlrev_b32_e32 v2, 4, v1
	v_mov_b32_e32 v3, 0
	v_or_b32_e32 v4, 0x1000, v2
	v_lshl_add_u64 v[6:7], s[2:3], 0, v[2:3]
	v_mov_b32_e32 v5, v3
	v_lshlrev_b32_e32 v12, 4, v18
	v_mov_b32_e32 v13, v3
	v_lshl_add_u64 v[8:9], s[2:3], 0, v[4:5]
	v_lshl_add_u64 v[14:15], v[6:7], 0, v[12:13]
	v_lshl_add_u64 v[6:7], s[6:7], 0, v[2:3]
	v_lshl_add_u64 v[4:5], s[6:7], 0, v[4:5]
	v_lshl_add_u64 v[16:17], v[8:9], 0, v[12:13]
	v_lshl_add_u64 v[6:7], v[6:7], 0, v[12:13]
	v_lshl_add_u64 v[8:9], v[4:5], 0, v[12:13]
	v_lshrrev_b32_e32 v13, 1, v0
	v_lshlrev_b32_e32 v2, 3, v0
	v_and_b32_e32 v4, 0x70, v13
	v_and_b32_e32 v21, 1, v0
	v_lshlrev_b32_e32 v5, 8, v0
	s_movk_i32 s3, 0x770
	v_and_b32_e32 v5, 0x1000, v5
	v_bitop3_b32 v4, v2, v4, s3 bitop3:0x6c
	v_lshl_add_u32 v10, v21, 11, 0
	v_add3_u32 v10, v10, v5, v4
	global_load_dwordx4 v[4:7], v[6:7], off
	s_movk_i32 s2, 0x70
	v_and_b32_e32 v13, 16, v13
	v_bitop3_b32 v13, v2, v13, s2 bitop3:0x6c
	s_movk_i32 s2, 0x60
	s_mov_b32 s7, 0x27000
	s_mov_b32 s6, 0x7ffffffe
	s_mov_b64 s[0:1], s[10:11]
	s_and_b32 s5, s5, 0xffff
	s_and_b32 s9, s9, 0xffff
	s_mov_b32 s10, s6
	s_mov_b32 s11, s7
	s_movk_i32 s12, 0x80
	v_and_b32_e32 v2, 56, v2
	s_waitcnt vmcnt(0)
	ds_write_b128 v10, v[4:7]
	global_load_dwordx4 v[4:7], v[8:9], off
	s_waitcnt vmcnt(0)
	ds_write_b128 v10, v[4:7] offset:128
	global_load_dwordx4 v[4:7], v[14:15], off
	global_load_dwordx4 v[8:11], v[16:17], off
	v_lshlrev_b32_e32 v14, 7, v0
	v_and_b32_e32 v16, 64, v0
	v_and_b32_e32 v14, 0xf00, v14
	v_lshlrev_b32_e32 v15, 12, v21
	v_lshlrev_b32_e32 v17, 1, v16
	v_or3_b32 v14, v14, v15, v17
	v_or_b32_e32 v15, v14, v13
	v_add_u32_e32 v17, 0, v15
	v_bitop3_b32 v13, v14, s2, v13 bitop3:0x36
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b128 v[22:25], v17
	v_xad_u32 v17, v15, 32, 0
	v_xad_u32 v15, v15, 64, 0
	v_add_u32_e32 v13, 0, v13
	ds_read_b128 v[30:33], v15
	ds_read_b128 v[34:37], v13
	buffer_load_ubyte v13, v0, s[4:7], 0 offen
	buffer_load_ubyte v14, v0, s[8:11], 0 offen
	v_lshlrev_b32_e32 v15, 4, v0
	v_xad_u32 v1, v15, v1, 0
	ds_read_b128 v[26:29], v17
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_movk_i32 s2, 0xc0
	s_waitcnt vmcnt(3)
	ds_write_b128 v1, v[4:7]
	s_waitcnt vmcnt(2)
	ds_write_b128 v1, v[8:11] offset:4096
	v_lshlrev_b32_e32 v4, 5, v19
	v_lshl_or_b32 v4, v18, 8, v4
	v_bitop3_b32 v5, v12, v0, 48 bitop3:0x78
	v_or_b32_e32 v6, v4, v5
	v_add_u32_e32 v7, 0, v6
	v_xad_u32 v6, v6, 64, 0
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_b128 v[38:41], v7
	ds_read_b128 v[42:45], v6
	v_bitop3_b32 v6, v4, s12, v5 bitop3:0x36
	v_bitop3_b32 v4, v4, s2, v5 bitop3:0x36
	v_add_u32_e32 v6, 0, v6
	v_add_u32_e32 v4, 0, v4
	ds_read_b128 v[46:49], v6
	ds_read_b128 v[50:53], v4
	v_lshlrev_b32_e32 v4, 6, v0
	v_and_b32_e32 v4, 0xc0, v4
	v_and_b32_e32 v5, 60, v0
	v_add3_u32 v4, 0, v4, v5
	v_lshrrev_b32_e32 v5, 2, v0
	v_and_b32_e32 v1, 48, v0
	v_and_b32_e32 v5, 2, v5
	v_lshrrev_b32_e32 v6, 5, v16
	v_lshrrev_b32_e32 v7, 7, v0
	v_lshlrev_b32_e32 v1, 2, v1
	v_add3_u32 v2, 0, v2, v5
	v_add3_u32 v4, v4, v6, v7
	v_add3_u32 v5, v2, v7, v1
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(1)
	ds_write_b8 v4, v13
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_u8 v6, v5
	ds_read_u8 v5, v5 offset:4
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_waitcnt vmcnt(0)
	ds_write_b8 v4, v14
	v_bfe_u32 v4, v0, 6, 1
	v_add3_u32 v1, v2, v4, v1
	s_waitcnt lgkmcnt(0)
	s_barrier
	ds_read_u8 v2, v1
	ds_read_u8 v1, v1 offset:4
	v_lshlrev_b16_e32 v4, 8, v5
	v_or_b32_e32 v4, v6, v4
	v_and_b32_e32 v4, 0xffff, v4
	s_waitcnt lgkmcnt(0)
	v_lshlrev_b16_e32 v1, 8, v1
	v_or_b32_e32 v1, v2, v1
	v_and_b32_e32 v1, 0xffff, v1
	v_lshlrev_b32_e32 v2, 7, v20
	s_nop 0
	v_mfma_scale_f32_16x16x128_f8f6f4 a[0:3], v[22:29], v[38:45], 0, v1, v4 op_sel_hi:[0,0,0] cbsz:1
	v_mfma_scale_f32_16x16x128_f8f6f4 a[0:3], v[30:37], v[46:53], a[0:3], v1, v4 op_sel:[1,1,0] op_sel_hi:[0,0,0] cbsz:1
	v_lshl_add_u64 v[4:5], s[0:1], 0, v[2:3]
	v_and_b32_e32 v2, 0x70, v0
	v_lshl_add_u64 v[0:1], v[4:5], 0, v[2:3]
	s_nop 8
	global_store_dwordx4 v[0:1], a[0:3], off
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
		.amdhsa_next_free_vgpr 60
		.amdhsa_next_free_sgpr 16
		.amdhsa_accum_offset 56
		.amdhsa_reserve_vcc 0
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
  - .agpr_count:     4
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
    .vgpr_count:     60
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx950
amdhsa.version:
  - 1
  - 2
...
	.end_amdgpu_metadata
