# TensorFlow's DataType, by the names of its TF_CALL_ macros.
#   number  in types.proto
#   code    as Python's struct module spells one element, where it can
#   size    of one element in bytes, where struct has no code
types:
  float: {number: 1, code: f}
  double: {number: 2, code: d}
  int32: {number: 3, code: i}
  uint8: {number: 4, code: B}
  int16: {number: 5, code: h}
  int8: {number: 6, code: b}
  string: {number: 7, size: 24}
  complex64: {number: 8, size: 8}
  int64: {number: 9, code: q}
  bool: {number: 10, code: "?"}
  qint8: {number: 11, code: b}
  quint8: {number: 12, code: B}
  qint32: {number: 13, code: i}
  bfloat16: {number: 14, size: 2}
  qint16: {number: 15, code: h}
  quint16: {number: 16, code: H}
  uint16: {number: 17, code: H}
  complex128: {number: 18, size: 16}
  half: {number: 19, code: e}
  resource: {number: 20}
  variant: {number: 21}
  uint32: {number: 22, code: I}
  uint64: {number: 23, code: Q}
  float8_e5m2: {number: 24, size: 1}
  float8_e4m3fn: {number: 25, size: 1}
