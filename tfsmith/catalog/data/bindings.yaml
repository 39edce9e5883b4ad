# What each language binding calls, and which releases export it. The lists are model-labelled:
# they were curated from the bindings' sources, and hold the functions that a program cannot do
# without and those that some library lacks, not every declaration.

# Functions that came and went together.
#   releases  Those that export them. Read from the official Linux wheel of each series from 1.4 to
#             2.14, of 2.18 and of 2.22; the Windows wheels 1.5.0, 1.6.0, 1.14.0, 2.10.1, 2.18.0 and
#             2.22.0 agree. Unconfirmed: that a full build exports what its release's wheel does.
#   slim      Whether a slim library of such a release has them.
#   only_in   Who has them, when no release does.
groups:
  sessions:
    functions: [
      TF_Version, TF_NewStatus, TF_DeleteStatus, TF_GetCode, TF_Message,
      TF_NewBuffer, TF_DeleteBuffer,
      TF_DeleteTensor, TF_TensorType, TF_TensorByteSize, TF_TensorData,
      TF_NewGraph, TF_DeleteGraph, TF_GraphOperationByName,
      TF_NewSessionOptions, TF_DeleteSessionOptions, TF_NewSession, TF_DeleteSession, TF_SessionRun,
    ]
  graphs:
    functions: [
      TF_NewImportGraphDefOptions, TF_DeleteImportGraphDefOptions, TF_GraphImportGraphDef,
      TF_NewOperation, TF_AddInput, TF_SetAttrType, TF_SetAttrTensor, TF_FinishOperation,
      TF_NumDims, TF_Dim,
    ]
  wrapped-tensors:
    functions: [TF_NewTensor]
  allocated-tensors:
    functions: [TF_AllocateTensor]
  saved-models:  # `new` gives a binding that has this in its core slim's ops for variables
    functions: [TF_LoadSessionFromSavedModel]
  eager-options:
    releases: 1.5..
    functions: [TFE_NewContextOptions, TFE_DeleteContextOptions]
  eager-ops:
    functions: [
      TFE_NewContext, TFE_DeleteContext,
      TFE_NewOp, TFE_OpAddInput, TFE_OpSetAttrType, TFE_Execute, TFE_DeleteOp,
      TFE_NewTensorHandle, TFE_TensorHandleResolve, TFE_DeleteTensorHandle,
    ]
  eager-async:
    releases: 1.8..
    functions: [TFE_ContextOptionsSetAsync]
  op-reuse:
    releases: 2.1..
    slim: false
    functions: [TFE_OpReset]
  gradient-prefixes:
    releases: 1.11..
    functions: [TF_AddGradientsWithPrefix]
  device-incarnations:
    releases: 1.11..
    functions: [TF_DeviceListIncarnation]
  encoded-strings:
    releases: ..2.3
    functions: [TF_StringEncodedSize, TF_StringEncode, TF_StringDecode]
  tstrings:
    releases: 2.5..
    functions: [TF_StringInit, TF_StringCopy, TF_StringGetDataPointer, TF_StringGetSize]
  checkpoint-reader:
    releases: 1.15..
    slim: false
    functions: [TF_NewCheckpointReader, TF_CheckpointReaderHasTensor]
  pluggable-devices:
    releases: 2.5..
    slim: false
    functions: [TF_LoadPluggableDeviceLibrary, TF_DeletePluggableDeviceLibraryHandle]
  handle-data:
    releases: 2.14..
    functions: [TF_GetHandleShapeAndType, TF_SetHandleShapeAndType, TF_SetAttr]
  scisharp-handle-data:
    only_in: SciSharp's patched builds
    functions: [TFC_GetHandleShapeAndType, TFC_SetHandleShapeAndType, TFC_SetAttr]

# Spellings are matched without case and punctuation. Each row, oldest first, has:
#   versions  The binding's versions that it describes.
#   named     The one of them to advise. The last row's is meant when a recipe gives none.
#   core      Groups without which the binding is useless.
#   features  What else it can do, with the groups that this takes.
#   headers   For a binding that is compiled: the releases whose headers it can use.
bindings:
  # migueldeicaza/TensorFlowSharp: Tensorflow.cs and Tensor.cs.
  tensorflowsharp:
    title: TensorFlowSharp
    spellings: [tfsharp]
    dll: libtensorflow.dll
    rows:
      - versions: ..1.15
        named: 1.15.1
        core: [sessions, graphs, wrapped-tensors]
        features:
          string tensors: [encoded-strings]

  # SciSharp/TensorFlow.NET: the c_api.*.cs files and their callers. The pairing with TensorFlow is
  # from its README and its issues 687, 794, 1224 and 1291. Unconfirmed: the exact versions at which
  # rows meet, and whether TFE_OpReset is still called in 0.33. Reports that 0.100.5 trains on 2.10
  # are of SciSharp's patched build, so the calls that only that build answers are a feature here.
  tensorflow.net:
    title: TensorFlow.NET
    spellings: [tf.net, scisharp, scisharp.tensorflow, scisharp.tensorflow.net, tensorflow.binding]
    dll: tensorflow.dll
    rows:
      - versions: ..0.15
        named: 0.15.0
        core: [sessions, graphs, wrapped-tensors]
        features:
          string tensors: [encoded-strings]
      - versions: 0.20..0.33
        named: 0.30.0
        core: &eager [sessions, graphs, wrapped-tensors, allocated-tensors, eager-options, eager-ops]
        features:
          string tensors: [encoded-strings]
          repeated eager ops: [op-reuse]
      - versions: 0.40..0.100.4
        named: 0.70.2
        core: *eager
        features:
          string tensors: [tstrings]
      - versions: 0.100.5..0.110
        named: 0.100.5
        core: *eager
        features:
          string tensors: [tstrings]
          checkpoints: [checkpoint-reader]
          variables in traced functions: [scisharp-handle-data]
      - versions: "0.150"
        named: 0.150.0
        core: [sessions, graphs, wrapped-tensors, allocated-tensors, eager-options, eager-ops,
               handle-data]
        features:
          string tensors: [tstrings]
          checkpoints: [checkpoint-reader]
          variables in traced functions: [handle-data]

  # serizba/cppflow: context.h, model.h and tensor.h. It includes tf_tensor.h, and picks its string
  # functions by the headers that it finds. Unconfirmed: that 1.15 is the first with that header.
  cppflow:
    title: cppflow
    dll: tensorflow.dll
    rows:
      - versions: "2.0"
        named: 2.0.0
        headers: 1.15..
        core: [sessions, allocated-tensors, saved-models, eager-options, eager-ops]

  # tensorflow/rust, by the version of the crate `tensorflow`: CHANGELOG.md, lib.rs and session.rs.
  # Unconfirmed: that 0.17 is the first to call TF_StringInit (it is the first for TensorFlow 2.5),
  # that 0.21 is the first with pluggable devices, and the eager calls, which are the C API's least.
  rust:
    title: TensorFlow Rust
    spellings: [tensorflow-rust, tensorflow-rs, tensorflow/rust]
    dll: tensorflow.dll
    rows:
      - versions: ..0.16
        named: 0.16.1
        core: &rust [sessions, graphs, wrapped-tensors]
        features:
          string tensors: [encoded-strings]
          device lists: [device-incarnations]
      - versions: 0.17..0.20
        named: 0.20.0
        core: *rust
        features:
          string tensors: [tstrings]
          device lists: [device-incarnations]
      - versions: "0.21"
        named: 0.21.0
        core: *rust
        features:
          string tensors: [tstrings]
          device lists: [device-incarnations]
          eager execution: [eager-options, eager-ops]
          pluggable devices: [pluggable-devices]

  # tensorflow/go in TensorFlow's own tree, whose version it takes: context.go, graph.go, session.go
  # and tensor.go. cgo links the whole package, so every call is core. From 2.4 its strings are the
  # inline functions of tf_tstring.h. Unconfirmed: that 1.13 is the first with context.go.
  go:
    title: TensorFlow Go
    spellings: [golang, tensorflow-go, tensorflow/go]
    dll: tensorflow.dll
    rows:
      - versions: 1.13..2.3
        named: 2.3.4
        core: [sessions, graphs, allocated-tensors, eager-options, eager-async, gradient-prefixes,
               encoded-strings]
      - versions: 2.4..2.22
        named: 2.22.0
        headers: 2.4..
        core: [sessions, graphs, allocated-tensors, eager-options, eager-async, gradient-prefixes]
