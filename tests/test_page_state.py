"""The pages' state, which has no screen, is tested under Node.js in tests/pages/."""

import shutil
import subprocess

from tests.helpers import ROOT, needs


def test_the_pages_state():
    needs(node := shutil.which("node"), "Node.js")
    files = sorted((ROOT / "tests" / "pages").glob("*.test.js"))
    done = subprocess.run([node, "--test", "--test-reporter=spec", *files], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
