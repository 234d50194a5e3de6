"""BenchExec's tool-info module for witnesskit as a validator. See docs/reference/harness.md."""

import json
from pathlib import Path

from benchexec import result
from benchexec.tools.template import BaseTool2


class Tool(BaseTool2):
    """
    Validates an SV-COMP witness for a C or Java task by running the program.

    Name the witness with the option --witness, or with witness_input_file in the task definition.
    """

    REQUIRED_PATHS = ["bin", "lib"]

    def name(self):
        return "witnesskit"

    def executable(self, tool_locator):
        return tool_locator.find_executable("witnesskit", subdir="bin")

    def program_files(self, executable):
        return self._program_files_from_executable(executable, self.REQUIRED_PATHS, parent_dir=True)

    def version(self, executable):
        return self._version_from_tool(executable, line_prefix="witnesskit")

    def environment(self, executable):
        # Each run has a fresh container, where a class archive would cost time and never be used.
        return {"newEnv": {"WITNESSKIT_CACHE": ""}}

    def cmdline(self, executable, options, task, rlimits):
        defined = task.options if isinstance(task.options, dict) else {}
        given = {option.split("=")[0] for option in options}
        command = [executable, "validate", *options, "--output", "json"]
        for file in task.input_files:
            if Path(file).name != defined.get("witness_input_file"):
                command += ["--input", file]
            elif "--witness" not in given:
                command += ["--witness", file]
        if task.property_file:
            command += ["--property", task.property_file]
        if defined.get("data_model") and "--data-model" not in given:
            command += ["--data-model", defined["data_model"]]
        if rlimits.memory and "--memory" not in given:
            command += ["--memory", str(_megabytes_for_run(rlimits.memory))]
        return command

    def determine_result(self, run):
        """
        What the witness and its verdict together say of the task.

        A wrong "true" costs 32 points, and a witness with a wrong place may still be of a real
        fault. So such a rejection is "unknown".
        """
        verdict = _verdict(run.output)
        if verdict is None:
            return result.RESULT_ERROR
        violated = verdict["violated"]
        false = f"{result.RESULT_FALSE_PROP}({violated})" if violated else result.RESULT_FALSE_PROP
        return {
            ("confirmed", None): false,
            ("rejected", "proof-broken"): false,
            ("rejected", "run-missed"): result.RESULT_TRUE_PROP,
        }.get((verdict["verdict"], verdict.get("cause")), result.RESULT_UNKNOWN)

    def get_value_from_output(self, output, identifier):
        """A column is a member of the JSON verdict, such as "reason"."""
        value = (_verdict(output) or {}).get(identifier)
        return None if value is None else str(value)


def _megabytes_for_run(limit_in_bytes):
    """
    The limit is for all processes together. A search's process lives on while a clean run repeats
    its find, and witnesskit's own JVM needs a share too.
    """
    return max(1, limit_in_bytes // 3 // 2**20)


def _verdict(output):
    """The program's own output is inside the JSON, so it cannot pass for a verdict."""
    for line in output:
        if line.startswith('{"verdict"'):
            try:
                return json.loads(line)
            except ValueError:  # The run was killed while it printed.
                return None
    return None
