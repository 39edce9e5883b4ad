// The calls that the probe makes. Nothing is ever freed.
#include "tensorflow/c/c_api.h"

#include <cstdint>
#include <cstdio>

#include "tensorflow/core/framework/kernel.h"
#include "tensorflow/core/public/version.h"

extern "C" int zed_is_continued(unsigned char byte);

namespace {

struct Buffer { const char* data; size_t length; };
struct Node { std::string op; std::vector<std::string> inputs; Values value; };
using Graph = std::map<std::string, Node>;
struct Output { Node* node; int index; };
struct Status { int code = 0; std::string message; };
enum { INVALID_ARGUMENT = 3, NOT_FOUND = 5 };

// The strings and messages in a protobuf message. It may also have whole numbers.
std::multimap<int, std::string> Fields(const std::string& bytes) {
  std::multimap<int, std::string> fields;
  for (size_t at = 0; at < bytes.size();) {
    int tag = bytes[at] >> 3, is_sized = bytes[at++] & 2;
    size_t length = 0;
    for (int shift = 0;; shift += 7) {
      length |= size_t(bytes[at] & 0x7f) << shift;
      if (!zed_is_continued(bytes[at++])) break;
    }
    if (!is_sized) continue;
    fields.emplace(tag, bytes.substr(at, length));
    at += length;
  }
  return fields;
}

Values Evaluate(Graph& graph, Node& node, Status* status) {
  if (node.op == "Placeholder") return node.value;
  Values a = Evaluate(graph, graph[node.inputs[0]], status);
  Values b = Evaluate(graph, graph[node.inputs.back()], status);
  if (node.op != "AddV2" || a.size() == b.size()) return Kernels()[node.op](a, b);
  *status = {INVALID_ARGUMENT, "Incompatible shapes"};
  return a;
}

Kernel placeholder = Kernels()["Placeholder"];

}  // namespace

#define API extern "C" TF_CAPI_EXPORT

API const char* TF_Version() { return TF_VERSION_STRING; }
API void* TF_NewStatus() { return new Status; }
API int TF_GetCode(Status* status) { return status->code; }
API const char* TF_Message(Status* status) { return status->message.c_str(); }
API void* TF_NewBufferFromString(const char* data, size_t length) { return new Buffer{data, length}; }
API void* TF_GetRegisteredKernelsForOp(const char* op, Status*) { return new Buffer{op, Kernels().count(op)}; }
API void* TF_NewImportGraphDefOptions() { return nullptr; }
API void* TF_NewSessionOptions() { return nullptr; }
API void* TF_NewGraph() { return new Graph; }
API void* TF_NewSession(Graph* graph, void*, Status*) { return graph; }
API void TF_DeleteSession(void*, Status*) {}
API void* TF_GraphOperationByName(Graph* graph, const char* name) { return &(*graph)[name]; }
API void* TF_AllocateTensor(int, const int64_t*, int, size_t bytes) { return new Values(bytes / 4); }
API int TF_TensorType(Values*) { return 1; }
API void TF_DeleteTensor(Values*) {}
API void TF_SetConfig(void*, const void*, size_t, Status*) {}
API void* TF_TensorData(Values* tensor) { return tensor->data(); }
API size_t TF_TensorByteSize(Values* tensor) { return tensor->size() * 4; }

API void TF_GraphImportGraphDef(Graph* graph, Buffer* buffer, void*, Status* status) {
  for (auto& [field, bytes] : Fields({buffer->data, buffer->length})) {
    if (field != 1) continue;
    auto fields = Fields(bytes);
    Node& node = (*graph)[fields.find(1)->second];
    node.op = fields.find(2)->second;
    for (auto& [tag, input] : fields)
      if (tag == 3) node.inputs.push_back(input);
    if (!Kernels().count(node.op)) *status = {NOT_FOUND, "Op type not registered '" + node.op + "'"};
  }
}

API void* TF_LoadSessionFromSavedModel(void*, void*, const char* folder, const char**, int, Graph* graph,
                                       void*, Status* status) {
  FILE* file = fopen((std::string(folder) + "/saved_model.pb").c_str(), "rb");
  std::string bytes;
  for (int byte; file && (byte = fgetc(file)) != EOF;) bytes += byte;
  if (bytes.empty()) return *status = {NOT_FOUND, "Could not find SavedModel"}, nullptr;
  std::string definition = Fields(Fields(bytes).find(2)->second).find(2)->second;
  Buffer buffer = {definition.data(), definition.size()};
  TF_GraphImportGraphDef(graph, &buffer, nullptr, status);
  return graph;
}

API void TF_SessionRun(Graph* graph, void*, Output* inputs, Values** fed, int input_count,
                       Output* outputs, Values** fetched, int output_count, void*, int, void*, Status* status) {
  for (int i = 0; i < input_count; i++) inputs[i].node->value = *fed[i];
  for (int i = 0; i < output_count; i++) fetched[i] = new Values(Evaluate(*graph, *outputs[i].node, status));
}
