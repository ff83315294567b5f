"""Compiles the kernels that thinking calls to WebAssembly, from Numba's own IR.

Run it in its own process, with `SETTINGS` in the environment: `python -m sushigo.pocket.compiler FOLDER`.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from sushigo.pocket.calls import RESULT_SLOTS, name_of

SETTINGS = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
"""The IR must stay unoptimised until it has WebAssembly's 32-bit pointers."""

_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,+mutable-globals"
_LANES = 32  # of the net's sums: eight of a processor's sixteen vector registers
_CODES = {"double": "d", "float": "f4x", "float64": "d", "int64": "q", "none": ""}


def main(folder: Path) -> None:
    if not (linker := shutil.which("wasm-ld")):
        sys.exit("wasm-ld is missing; it comes with LLVM's linker, the package `lld`")
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine(features=_FEATURES, opt=3, reloc="pic", codemodel="default")
    whole, exports = _parsed("", machine), {}
    for number, (name, compiled) in enumerate(sorted(_rehearse().items())):
        module = _parsed(str(compiled.library._get_module_for_linking()), machine)
        callee = module.get_function(compiled.fndesc.mangled_name)
        types = [str(argument.type) for argument in callee.arguments][2:]
        module.link_in(_parsed(_entry(f"kernel{number}", callee.name, types), machine))
        whole.link_in(module)
        returned = compiled.signature.return_type
        exports[name] = {
            "symbol": f"kernel{number}",
            "arguments": "".join(_CODES.get(type, "q") for type in types),
            "result": "".join(_CODES[str(type)] for type in getattr(returned, "types", [returned])),
        }
    symbols = {export["symbol"] for export in exports.values()}
    for value in (*whole.functions, *whole.global_variables):  # so that the wrappers that call CPython go
        if not value.is_declaration and value.name not in symbols:
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(whole, passes)
    (unlinked := folder / "kernels.o").write_bytes(machine.emit_object(whole))
    options = [
        "--experimental-pic",
        "--shared",
        "--strip-all",
        "--import-undefined",
        *(f"--export={s}" for s in sorted(symbols)),
    ]
    subprocess.run([linker, *options, unlinked, "-o", folder / "kernels.wasm"], check=True)
    unlinked.unlink()
    (folder / "kernels.json").write_text(json.dumps(exports))


def _rehearse() -> dict[str, Any]:
    """What Python calls, compiled, by its export's name."""
    from sushigo.coach.rehearsal import rehearse
    from sushigo.net import sparse, weights  # noqa: F401 (it must read the real width first)

    sparse.BLOCK = _LANES
    called: dict[str, Any] = {}
    rehearse(lambda kernel, arguments, result: called.setdefault(name_of(kernel.py_func, arguments), result))
    return called


def _parsed(text: str, machine: Any) -> Any:
    text = re.sub(r"^target (triple|datalayout) = .*", "", text, flags=re.MULTILINE)
    header = f'target triple = "{_TRIPLE}"\ntarget datalayout = "{machine.target_data}"\n'
    return llvm.parse_assembly(header + text.replace("= common ", "= internal "))


def _entry(symbol: str, callee: str, types: list[str]) -> str:
    """A function of one pointer: to room for the result, then for an exception, then the arguments."""
    loads = "".join(
        f"%at{n} = getelementptr i64, ptr %slots, i32 {RESULT_SLOTS + n}\n%v{n} = load {type}, ptr %at{n}\n"
        for n, type in enumerate(types)
    )
    values = "".join(f", {type} %v{n}" for n, type in enumerate(types))
    return f"""declare i32 @"{callee}"(ptr, ptr{"".join(f", {type}" for type in types)})
        define i32 @{symbol}(ptr %slots) {{
            %exception = alloca ptr
            {loads}
            %status = call i32 @"{callee}"(ptr %slots, ptr %exception{values})
            ret i32 %status
        }}"""


if __name__ == "__main__":
    main(Path(sys.argv[1]))
