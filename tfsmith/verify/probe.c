/* Loads a TensorFlow library and does what it is asked, in a process that may crash.
 *
 * The file `arguments` holds these words, each ended by a zero byte:
 *
 *   [LIBRARY [--kernel OP | --config FILE | --graph FILE | --saved-model FOLDER TAG,TAG
 *             | --feed NAME TYPE 2x3 FILE | --fetch NAME FILE | --repeat COUNT]...]
 *
 * Tensors are files of raw values. Findings go to report.txt, so that whatever appears on stdout
 * or stderr after a good run came from the library. It includes no TensorFlow header, so that a
 * broken header cannot hide a working library.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "probe_cpu.h"
#include "probe_system.h"

enum { MOST_TENSORS = 1024, MOST_DIMENSIONS = 16, MOST_TAGS = 16 };

typedef struct { void *operation; int index; } Output;
typedef struct { const void *data; size_t length; void *deallocator; } Buffer;

static void *library, *status, *graph, *session_options, *session;
static FILE *report;
static Output inputs[MOST_TENSORS], outputs[MOST_TENSORS];
static void *input_values[MOST_TENSORS], *output_values[MOST_TENSORS];
static const char *output_files[MOST_TENSORS];
static int input_count, output_count;

static void require(int condition, const char *what, const char *detail) {
  if (condition) return;
  fprintf(stderr, "error: %s: %s\n", what, detail);
  exit(1);
}

static void *symbol(const char *name) {
  void *address = find_symbol(library, name);
  require(address != NULL, name, "is not exported");
  return address;
}

#define CALL(result, name, parameters) ((result(*) parameters)symbol(#name))

static void require_ok(const char *what) {
  int code = CALL(int, TF_GetCode, (void *))(status);
  if (!code) return;
  const char *message = CALL(const char *, TF_Message, (void *))(status);
  fprintf(report, "refused %d %s: ", code, what);
  for (const char *letter = message; *letter; letter++) fputc(*letter == '\n' ? ' ' : *letter, report);
  require(0, what, message);
}

static Buffer read_file(const char *path) {
  FILE *file = open_for_reading(path);
  require(file != NULL, path, "cannot be opened");
  fseek(file, 0, SEEK_END);
  size_t length = (size_t)ftell(file);
  rewind(file);
  void *data = malloc(length + 1);
  require(data && fread(data, 1, length, file) == length, path, "cannot be read");
  fclose(file);
  return (Buffer){data, length, NULL};
}

static int has_kernel(const char *op) {
  Buffer *kernels = CALL(Buffer *, TF_GetRegisteredKernelsForOp, (const char *, void *))(op, status);
  require_ok("listing kernels");
  return kernels->length > 0;
}

static void configure(const char *path) {
  Buffer bytes = read_file(path);
  if (!bytes.length) return;
  CALL(void, TF_SetConfig, (void *, const void *, size_t, void *))(
      session_options, bytes.data, bytes.length, status);
  require_ok("configuring");
}

static void import_graph(const char *path) {
  Buffer bytes = read_file(path);
  void *options = CALL(void *, TF_NewImportGraphDefOptions, (void))();
  CALL(void, TF_GraphImportGraphDef, (void *, void *, void *, void *))(graph, &bytes, options, status);
  require_ok("importing the graph");
  free((void *)bytes.data);
  session = CALL(void *, TF_NewSession, (void *, void *, void *))(graph, session_options, status);
  require_ok("creating a session");
}

static void load_saved_model(const char *folder, char *tag_list) {
  const char *tags[MOST_TAGS];
  int count = 0;
  for (char *tag = strtok(tag_list, ","); tag && count < MOST_TAGS; tag = strtok(NULL, ","))
    tags[count++] = tag;
  session = CALL(void *, TF_LoadSessionFromSavedModel,
                 (void *, void *, const char *, const char **, int, void *, void *, void *))(
      session_options, NULL, folder, tags, count, graph, NULL, status);
  require_ok("loading the SavedModel");
}

static Output find(char *name) {
  require(session && input_count < MOST_TENSORS && output_count < MOST_TENSORS, name, "is misplaced");
  char *colon = strchr(name, ':');
  if (colon) *colon = 0;
  void *operation = CALL(void *, TF_GraphOperationByName, (void *, const char *))(graph, name);
  require(operation != NULL, name, "is not in the graph");
  return (Output){operation, colon ? atoi(colon + 1) : 0};
}

static void feed(char *name, int type, char *shape, const char *path) {
  int64_t dimensions[MOST_DIMENSIONS];
  int rank = 0;
  for (char *size = strtok(shape, "x"); size && rank < MOST_DIMENSIONS; size = strtok(NULL, "x"))
    dimensions[rank++] = atoll(size);
  Buffer bytes = read_file(path);
  void *tensor = CALL(void *, TF_AllocateTensor, (int, const int64_t *, int, size_t))(
      type, dimensions, rank, bytes.length);
  require(tensor != NULL, name, "cannot be made");
  if (bytes.length) memcpy(CALL(void *, TF_TensorData, (void *))(tensor), bytes.data, bytes.length);
  free((void *)bytes.data);
  inputs[input_count] = find(name);
  input_values[input_count++] = tensor;
}

static void fetch(char *name, const char *path) {
  outputs[output_count] = find(name);
  output_files[output_count++] = path;
}

static void run_once(void) {
  for (int i = 0; i < output_count; i++)
    if (output_values[i]) CALL(void, TF_DeleteTensor, (void *))(output_values[i]);
  void (*run)(void *, void *, Output *, void **, int, Output *, void **, int, void *, int, void *,
              void *) = symbol("TF_SessionRun");
  double start = seconds();
  run(session, NULL, inputs, input_values, input_count, outputs, output_values, output_count,
      NULL, 0, NULL, status);
  fprintf(report, "run %.9f\n", seconds() - start);
  require_ok("running the graph");
}

static void save_outputs(void) {
  for (int i = 0; i < output_count; i++) {
    size_t length = CALL(size_t, TF_TensorByteSize, (void *))(output_values[i]);
    void *data = CALL(void *, TF_TensorData, (void *))(output_values[i]);
    FILE *file = fopen(output_files[i], "wb");
    require(file && fwrite(data, 1, length, file) == length && fclose(file) == 0, output_files[i],
            "cannot be written");
    int (*type_of)(void *) = find_symbol(library, "TF_TensorType");
    if (type_of) fprintf(report, "type %d\n", type_of(output_values[i]));
  }
}

static char **read_arguments(int *count) {
  Buffer words = read_file("arguments");
  char **list = malloc((words.length + 1) * sizeof *list), *start = (char *)words.data;
  *count = 0;
  for (char *word = start; word < start + words.length; word += strlen(word) + 1)
    list[(*count)++] = word;
  return list;
}

int main(void) {
  int argc, repeats = 0;
  char **argv = read_arguments(&argc);
  report = fopen("report.txt", "w");
  require(report != NULL, "report.txt", "cannot be written");
  report_cpu(report);
  double start = seconds();
  if (argc) {
    library = load_library(argv[0]);
    require(library != NULL, "loading", load_error());
    fprintf(report, "version %s\n", CALL(const char *, TF_Version, (void))());
    fprintf(report, "load %.9f\n", seconds() - start);
    status = CALL(void *, TF_NewStatus, (void))();
    graph = CALL(void *, TF_NewGraph, (void))();
    session_options = CALL(void *, TF_NewSessionOptions, (void))();
  }
#define OPTION(name, count) (!strcmp(word[0], name) && (i += count) < argc)
  for (int i = 1; i < argc; i++) {
    char **word = argv + i;
    if (OPTION("--kernel", 1)) {
      if (has_kernel(word[1])) fprintf(report, "kernel %s\n", word[1]);
    } else if (OPTION("--config", 1)) configure(word[1]);
    else if (OPTION("--graph", 1)) import_graph(word[1]);
    else if (OPTION("--saved-model", 2)) load_saved_model(word[1], word[2]);
    else if (OPTION("--feed", 4)) feed(word[1], atoi(word[2]), word[3], word[4]);
    else if (OPTION("--fetch", 2)) fetch(word[1], word[2]);
    else if (OPTION("--repeat", 1)) repeats = atoi(word[1]);
    else require(0, word[0], "is not understood");
  }
  if (output_count) {
    run_once();
    fprintf(report, "first %.9f\n", seconds() - start);
    double used = processor_seconds(), began = seconds();
    for (int i = 0; i < repeats; i++) run_once();
    if (repeats) fprintf(report, "cores %.2f\n", (processor_seconds() - used) / (seconds() - began));
    save_outputs();
  }
  fprintf(report, "memory %.0f\n", peak_memory());
  if (session) CALL(void, TF_DeleteSession, (void *, void *))(session, status);
  require(fclose(report) == 0, "report.txt", "cannot be written");
  return 0;
}
