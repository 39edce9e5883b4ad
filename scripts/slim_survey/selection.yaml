# Which sources the survey considers. `take` entries are upstream filegroups or globs under the
# component's includes; `drop` entries are fnmatch patterns. `unit` is the most files in one
# unity source.

# C++ types whose DataType has another name.
spellings:
  Eigen::half: half
  ResourceHandle: resource
  Variant: variant
  int: int32
  int32_t: int32
  int64_t: int64
  std::complex<float>: complex64
  std::string: string
  tstring: string

protos:
  take:
    - tensorflow/core/example/*.proto
    - tensorflow/core/framework/*.proto
    - tensorflow/core/lib/core/*.proto
    - tensorflow/core/profiler/profiler_options.proto
    - tensorflow/core/profiler/protobuf/xplane.proto
    - tensorflow/core/protobuf/*.proto
    - tensorflow/core/util/*.proto
    - tensorflow/tsl/profiler/protobuf/profiler_options.proto
    - tensorflow/tsl/profiler/protobuf/xplane.proto
    - tensorflow/tsl/protobuf/*.proto
  drop:
    - "*test*"
    - "*autotun*"
    - "*/coordination_service.proto"
    - "*/eager_service.proto"
    - "*/master*"
    - "*/replay_log.proto"
    - "*/worker*"

# Compiled one by one, and only when a recipe's ops lead to them.
kernels:
  take:
    - //tensorflow/core/kernels:portable_core_ops
    - //tensorflow/core/kernels:portable_extended_ops
    - //tensorflow/core/kernels:mobile_srcs
    - slim/*.cc
    - tensorflow/core/example/feature_util.cc
    # Not in the portable set, but small, and common in models.
    - tensorflow/core/kernels/cwise_op_erfc.cc
    - tensorflow/core/kernels/cwise_op_expm1.cc
    - tensorflow/core/kernels/cwise_op_isinf.cc
    - tensorflow/core/kernels/cwise_op_log1p.cc
    - tensorflow/core/kernels/cwise_op_mod.cc
    - tensorflow/core/kernels/cwise_op_rint.cc
    - tensorflow/core/lib/wav/wav_io.cc
    - tensorflow/core/util/example_proto_fast_parsing.cc
    - tensorflow/core/util/example_proto_helper.cc
  drop:
    - slim/saved_model.cc
    # The overlay stands in for these.
    - "*/kernels/cast_op*"
    - "*/conv_ops_float.cc"
    - "*/depthwise_conv_op.cc"
    - "*/tile_functor_cpu_*"
    # For GPUs, or fused by Grappler, which slim lacks.
    - "*.cu.cc"
    - "*/conv_ops_using_gemm.cc"
    - "*/conv_ops_fused_*"
    # These ignore the slim type list, and take a minute each.
    - "*/conv_*_bfloat16.cc"
    - "*/conv_*_double.cc"
    - "*/conv_*_half.cc"
    - "*/conv_*_int32.cc"
    - "*/qr_op_complex*"
    - "*/qr_op_half.cc"
    # Registered through the C API, where the survey cannot see them.
    - tensorflow/c/*
    # Input pipelines need Grappler, and quantised types gemmlowp.
    - "*/data/*"
    - "*quantiz*"
    - "*/meta_support.cc"

definitions:
  take: [tensorflow/core/ops/*.cc]
  drop: ["*_test.cc", "*_grad.cc", "*/mkl_*", "*/tpu_*", "*dataset*", "*quant*"]

components:
  runtime:
    unit: 30
    take:
      - //tensorflow/core:mobile_srcs
      - slim/saved_model.cc
      - tensorflow/tsl/framework/device_type.cc
      - tensorflow/tsl/platform/default/env_time.cc
      - tensorflow/tsl/platform/default/logging.cc
      - tensorflow/tsl/platform/default/mutex.cc
      - tensorflow/tsl/platform/default/resource.cc
      - tensorflow/tsl/util/stats_calculator.cc
    drop:
      - "*/collective_test_util.cc"
      - "*/mkl_*"
      - "*/zen_*"
      - "*/uniform_quant_*"
      # tf.data's base classes register kernels for ops that slim does not define.
      - "*/framework/dataset.cc"
      - "*/framework/model.cc"
      # Logs on load, and is compiled for the shared baseline, so it could not guard a level.
      - "*/cpu_feature_guard.cc"
  messages:
    unit: 30
    take: [tensorflow/**/*.pb.cc]
  protobuf:
    unit: 30
    take:
      - google/protobuf/*.cc
      - google/protobuf/io/*.cc
      - google/protobuf/stubs/*.cc
      - google/protobuf/util/**/*.cc
    drop: ["*test*", "*/gzip_stream.cc", "*/printer.cc"]
  re2:
    unit: 30
    take: [re2/*.cc, util/rune.cc, util/strutil.cc]
  abseil:
    unit: 40
    take:
      - absl/base/**/*.cc
      - absl/container/internal/*.cc
      - absl/crc/**/*.cc
      - absl/debugging/**/*.cc
      - absl/hash/internal/*.cc
      - absl/log/**/*.cc
      - absl/numeric/*.cc
      - absl/profiling/internal/*.cc
      - absl/status/**/*.cc
      - absl/strings/**/*.cc
      - absl/synchronization/**/*.cc
      - absl/time/**/*.cc
      - absl/types/*.cc
    drop: ["*test*", "*benchmark*", "*fuzzer*", "*mock*", "*matchers*", "*_win.cc", "*/flags.cc",
           "*/print_hash_of.cc", "*/failure_signal_handler.cc", "*/stack_consumption.cc",
           "*/scoped_set_env.cc", "*/pow10_helper.cc"]
  nsync:
    unit: 30
    take:
      - internal/*.c
      - platform/c++11/src/nsync_panic.cc
      - platform/c++11/src/time_rep_timespec.cc
      - platform/c++11/src/yield.cc
      - platform/linux/src/nsync_semaphore_futex.c
      - platform/posix/src/per_thread_waiter.c
    drop: ["*/sem_wait_no_note.c"]
  double-conversion:
    unit: 30
    take: [double-conversion/*.cc]
  farmhash:
    unit: 1
    take: [farmhash.cc]
  zlib:
    unit: 1
    take: [adler32.c, crc32.c, inffast.c, inflate.c, inftrees.c, zutil.c]
