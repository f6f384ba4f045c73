//! A qemu plugin that counts the guest's instructions, and writes the count to the file named by
//! `INSTRUCTION_COUNT_FILE` before each system call. It is for one thread, and for version 1 of the
//! plugin API, which qemu has up to 8.2.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicU64, Ordering};

type Block = *mut c_void;

unsafe extern "C" {
    fn qemu_plugin_register_vcpu_tb_trans_cb(id: u64, callback: extern "C" fn(u64, Block));
    fn qemu_plugin_register_vcpu_syscall_cb(id: u64, callback: extern "C" fn());
    fn qemu_plugin_register_vcpu_tb_exec_inline(block: Block, op: c_int, sum: *mut u64, add: u64);
    fn qemu_plugin_tb_n_insns(block: Block) -> usize;
}

const INLINE_ADD_U64: c_int = 0;

static COUNT: AtomicU64 = AtomicU64::new(0);

#[unsafe(no_mangle)]
static qemu_plugin_version: c_int = 1;

extern "C" fn count_block(_: u64, block: Block) {
    // SAFETY: qemu passes a live block, and `COUNT` lasts as long as the plugin.
    unsafe {
        let length = qemu_plugin_tb_n_insns(block) as u64;
        qemu_plugin_register_vcpu_tb_exec_inline(block, INLINE_ADD_U64, COUNT.as_ptr(), length);
    }
}

extern "C" fn write_count() {
    let file = std::env::var("INSTRUCTION_COUNT_FILE").expect("INSTRUCTION_COUNT_FILE is set");
    // Always as long, since the guest may be part of the way through reading it.
    let count = format!("{:20}", COUNT.load(Ordering::Relaxed));
    std::fs::write(file, count).expect("the count can be written");
}

#[unsafe(no_mangle)]
extern "C" fn qemu_plugin_install(id: u64) -> c_int {
    // SAFETY: `id` is the one that qemu gave. A C callee may ignore its trailing arguments.
    unsafe {
        qemu_plugin_register_vcpu_tb_trans_cb(id, count_block);
        qemu_plugin_register_vcpu_syscall_cb(id, write_count);
    }
    0
}
