"""The lint checks refuse what the oldest browsers lack, unless there is a way without it."""

import json
import subprocess

from tests.support.programs import ROOT, require, unavailable

NEWER_SCRIPT = [
    "AbortSignal.timeout(1);",
    "Object.groupBy([], String);",
    "document.forms[0].requestSubmit();",
    "location.search.split('&').toSorted();",
    "navigator.userActivation.isActive;",
    "new CompressionStream('gzip');",
    "requestIdleCallback(String);",
    "/(?<=a)b/.test('');",
    "export class Early { static {} }",
]
ALLOWED_SCRIPT = [
    "navigator.wakeLock?.request();",
    "if (navigator.share) navigator.share({});",
    "if ('vibrate' in navigator) navigator.vibrate(1);",
    "location.search.split('&').at(-1);",
]
NEWER_STYLE = [
    "a { color: color-mix(in srgb, red, blue); }",
    "a { height: 3cqh; }",
    "a { field-sizing: content; }",
    "a { & b { color: red; } }",
    "a:user-invalid { color: red; }",
    "@media (width > 3px) { a { color: red; } }",
]
ALLOWED_STYLE = [
    "a:has(b) { height: 1svh; }",
    "@supports (field-sizing: content) { a { field-sizing: content; } }",
]


def lint(tool, lines, *options):
    path = ROOT / "node_modules" / ".bin" / tool
    if not path.exists():
        unavailable(f"{tool} is not installed: run `npm ci`")
    command = [require("node"), path, "--stdin", *options]
    run = subprocess.run(command, input="\n".join(lines), cwd=ROOT, capture_output=True, text=True)
    [report] = json.loads(run.stdout or run.stderr)
    faults = report.get("messages") or report["warnings"]
    return [lines[number - 1] for number in sorted({each["line"] for each in faults})]


def test_newer_javascript_is_refused():
    options = ("--stdin-filename=static/js/new.js", "--format=json")
    assert lint("eslint", NEWER_SCRIPT + ALLOWED_SCRIPT, *options) == NEWER_SCRIPT


def test_newer_css_is_refused():
    assert lint("stylelint", NEWER_STYLE + ALLOWED_STYLE, "--formatter=json") == NEWER_STYLE
