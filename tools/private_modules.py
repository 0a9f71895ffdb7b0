"""A contract for import-linter: a module whose name has an underscore is not for other folders."""

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output


class PrivateModules(Contract):
    def check(self, graph: ImportGraph, verbose: bool, **kwargs: object) -> ContractCheck:
        trespasses = [
            f"{importer} imports {module}"
            for module in sorted(graph.modules)
            if module.startswith("stortok.") and "._" in module
            for importer in graph.find_modules_that_directly_import(module)
            if not f"{importer}.".startswith(module.partition("._")[0] + ".")
        ]
        return ContractCheck(kept=not trespasses, metadata={"trespasses": trespasses})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for trespass in check.metadata["trespasses"]:
            output.print_error(trespass)
