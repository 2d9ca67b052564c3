"""The CloudFormation templates that SAM and CDK would deploy."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

from samcli.yamlhelper import yaml_parse
from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator

from project import ROOT

Json = Any
NO_VALUE = object()


def from_sam(parameters: dict[str, str]) -> Json:
    """SAM's own transform of the template, with each function's code named after its binary."""
    template = yaml_parse((ROOT / "infra/template.yaml").read_text())
    for resource in template["Resources"].values():
        if resource["Type"] == "AWS::Serverless::Function":
            binary = resource["Metadata"]["BuildProperties"]["Binary"]
            resource["Properties"]["CodeUri"] = f"s3://code/{binary}.zip"
    # As in `sam build`, aliases are written out only now: functions that share a map share its code.
    return Translator({}, Parser()).translate(json.loads(json.dumps(template)), parameters)


def cdk(arguments: list[str], settings: Json, out: Path, env: dict[str, str] | None = None) -> None:
    """Runs the CDK command on the app, with its output in `out`."""
    options = ["--no-lookups", "--output", str(out), "--context", f"maeul={json.dumps(settings)}"]
    command = ["npx", "--no-install", "cdk", *arguments, *options]
    subprocess.run(command, cwd=ROOT / "infra/cdk", env=env, check=True)


def from_cdk(settings: Json, out: Path) -> Json:
    cdk(["synth", "--quiet"], settings, out)
    return json.loads((out / "maeul.template.json").read_text())


class Resolver:
    """Evaluates a template's functions. A reference to a resource becomes `<its name>`."""

    def __init__(self, template: Json, parameters: dict[str, str], names: dict[str, str]) -> None:
        declared = template.get("Parameters", {})
        assert parameters.keys() <= declared.keys()
        self.values = {name: spec.get("Default") for name, spec in declared.items()} | parameters
        self.values |= {"AWS::NoValue": NO_VALUE, "AWS::Partition": "aws"}
        self.conditions = template.get("Conditions", {})
        self.names = names

    def holds(self, condition: str) -> bool:
        return self(self.conditions[condition])

    def __call__(self, node: Json) -> Json:
        match node:
            case {"Ref": name}:
                return self.reference(name)
            case {"Fn::GetAtt": [name, attribute]}:
                return self.reference(f"{name}.{attribute}")
            case {"Fn::If": [condition, yes, no]}:
                return self(yes if self.holds(condition) else no)
            case {"Fn::Equals": [left, right]}:
                return str(self(left)) == str(self(right))
            case {"Fn::And": operands}:
                return all(self(operands))
            case {"Fn::Not": [operand]}:
                return not self(operand)
            case {"Fn::Join": [separator, parts]}:
                return separator.join(self(parts))
            case {"Fn::Split": [separator, text]}:
                return self(text).split(separator)
            case {"Fn::Sub": str(text)}:
                return self({"Fn::Sub": [text, {}]})
            case {"Fn::Sub": [text, own]}:
                return re.sub(r"\$\{(.+?)\}", lambda m: self(own.get(m[1], {"Ref": m[1]})), text)
            case dict():
                resolved = {key: self(value) for key, value in node.items()}
                return {key: value for key, value in resolved.items() if value is not NO_VALUE}
            case list():
                return [self(item) for item in node]
        return node

    def reference(self, path: str) -> Json:
        name, dot, attribute = path.partition(".")
        if name in self.values:
            return self.values[name]
        if name.startswith("AWS::"):
            return f"<{name}>"
        if (self.names[name], attribute) == ("Table", "Arn"):
            return "arn:aws:dynamodb:<AWS::Region>:<AWS::AccountId>:table/<Table>"
        return f"<{self.names[name]}{dot}{attribute}>"
