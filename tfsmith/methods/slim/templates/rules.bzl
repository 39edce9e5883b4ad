"""The few rules that a slim build needs.

Bazel's own C++ rules download other repositories and probe the host's compiler. These use only
the provisioned tools, with relative paths and a fixed environment, so that an action has the
same cache key in every folder and container.
"""

ToolInfo = provider(fields = ["program", "flags", "files"])
TreeInfo = provider(fields = ["name", "path", "files"])
ComponentInfo = provider(fields = ["flags", "files", "unity_entry"])

_ENV = {
    # Bazel starts actions through a wrapper of its own, which needs Bazel's libraries.
    "LD_LIBRARY_PATH": "external/tools/bazel/lib",
    # Precompiled headers record absolute paths; this one means the same everywhere.
    "PWD": "/proc/self/cwd",
}
_COMPILER = attr.label(default = "@tools//:compiler")

def _run(ctx, tool, arguments, inputs, output, verb, subject):
    ctx.actions.run(
        executable = tool[ToolInfo].program,
        arguments = tool[ToolInfo].flags + arguments,
        inputs = depset(transitive = [tool[ToolInfo].files] + inputs),
        outputs = [output],
        env = _ENV,
        mnemonic = verb,
        progress_message = "%s %s" % (verb, subject),
    )

def _tool(ctx):
    files = depset([ctx.file.program] + ctx.files.srcs)
    return [ToolInfo(program = ctx.file.program.path, flags = ctx.attr.flags, files = files)]

tool = rule(_tool, attrs = {
    "program": attr.label(allow_single_file = True),
    "flags": attr.string_list(),
    "srcs": attr.label_list(allow_files = True),
})

def _source_tree(ctx):
    path = "/".join([part for part in [ctx.label.workspace_root, ctx.attr.folder] if part])
    return [TreeInfo(name = ctx.attr.folder, path = path, files = depset(ctx.files.srcs))]

source_tree = rule(_source_tree, attrs = {
    "folder": attr.string(),
    "srcs": attr.label_list(allow_files = True),
})

def _messages(ctx):
    tree = ctx.attr.tree[TreeInfo]
    out = ctx.actions.declare_directory("generated")
    protos = depset([file for file in tree.files.to_list() if file.extension == "proto"])
    arguments = ["--proto_path=" + tree.path, "--cpp_out=" + out.path] + ctx.attr.protos
    _run(ctx, ctx.attr._protoc, arguments, [protos], out, "Generating", "protobuf messages")
    return [TreeInfo(name = out.basename, path = out.path, files = depset([out]))]

messages = rule(_messages, attrs = {
    "tree": attr.label(providers = [TreeInfo]),
    "protos": attr.string_list(),
    "_protoc": attr.label(default = "@tools//:proto_compiler"),
})

def _component(ctx):
    trees = {tree[TreeInfo].name: tree[TreeInfo] for tree in ctx.attr.trees}
    files = [tree.files for tree in trees.values()]
    flags = ctx.attr.flags + ctx.fragments.cpp.copts
    for include in ctx.attr.includes:
        name, slash, below = include.partition("/")
        folder = trees[name].path + slash + below
        flags += ["-I" + folder, "-fmacro-prefix-map=%s/=" % folder]

    if ctx.attr.prelude:
        source = ctx.actions.declare_file(ctx.label.name + ".prelude.h")
        ctx.actions.write(source, '#include "%s"\n' % ctx.attr.prelude)
        header = ctx.actions.declare_file(ctx.label.name + ".pch")
        arguments = flags + [
            "-fpch-instantiate-templates",
            "-Xclang",
            "-fno-pch-timestamp",
            "-xc++-header",
            source.path,
            "-o",
            header.path,
        ]
        inputs = files + [depset([source])]
        _run(ctx, ctx.attr._compiler, arguments, inputs, header, "Precompiling", ctx.attr.prelude)
        flags += ["-include-pch", header.path]
        files.append(depset([source, header]))

    files = depset(transitive = files)
    return [ComponentInfo(flags = flags, files = files, unity_entry = ctx.attr.unity_entry)]

component = rule(_component, fragments = ["cpp"], attrs = {
    "flags": attr.string_list(),
    "trees": attr.label_list(providers = [TreeInfo]),
    "includes": attr.string_list(doc = "Each is the name of a tree, then a folder in it."),
    "unity_entry": attr.string(doc = "What a unit holds for each source."),
    "prelude": attr.string(doc = "A header to precompile, and to put before every unit."),
    "_compiler": _COMPILER,
})

def _unit(ctx):
    component = ctx.attr.component[ComponentInfo]
    sources = ctx.attr.sources

    # As a parameter file, the unity source costs no action of its own, and the count stays honest.
    unity = ctx.actions.args().use_param_file("%s", use_always = True)
    unity.set_param_file_format("multiline").add_all([ctx.attr.preamble] + [
        component.unity_entry.format(source = name, index = index)
        for index, name in enumerate(sources)
    ])
    out = ctx.actions.declare_file("units/%s.o" % ctx.label.name)
    arguments = component.flags + ["-c", unity, "-o", out.path]
    subject = sources[0] + (" and %d more" % (len(sources) - 1) if sources[1:] else "")
    inputs = [component.files, depset(ctx.files.srcs)]
    _run(ctx, ctx.attr._compiler, arguments, inputs, out, "Compiling", subject)
    return [DefaultInfo(files = depset([out]))]

unit = rule(_unit, attrs = {
    "component": attr.label(providers = [ComponentInfo]),
    "sources": attr.string_list(doc = "Compiled as one file, and named as #include names them."),
    "srcs": attr.label_list(allow_files = True, doc = "What it reads beyond the component's."),
    "preamble": attr.string(doc = "Lines to put before the sources."),
    "_compiler": _COMPILER,
})

def _shared_library(ctx):
    out = ctx.outputs.out
    arguments = ["--driver-mode=g++", "-o", out.path]
    arguments += ["-fPIC", "-xc", ctx.file.stamp.path, "-xnone"]
    arguments += [file.path for file in ctx.files.units]
    if ctx.attr.soname:
        arguments.append("-Wl,-soname," + ctx.attr.soname)
    arguments += ["-Wl,--version-script," + file.path for file in ctx.files.exports]
    arguments += ctx.attr.flags + ctx.fragments.cpp.linkopts
    inputs = depset(ctx.files.units + ctx.files.exports + [ctx.file.stamp])
    _run(ctx, ctx.attr._compiler, arguments, [inputs], out, "Linking", out.basename)

shared_library = rule(_shared_library, fragments = ["cpp"], attrs = {
    "out": attr.output(),
    "soname": attr.string(),
    "exports": attr.label(allow_single_file = True, doc = "A DLL's are marked in its sources."),
    "stamp": attr.label(allow_single_file = True),
    "flags": attr.string_list(),
    "units": attr.label_list(doc = "In link order."),
    "_compiler": _COMPILER,
})
