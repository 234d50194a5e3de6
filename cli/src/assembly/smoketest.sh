#!/bin/sh
# Checks that witnesskit works on this machine, as SV-COMP asks of each archive. It needs a JDK, and
# writes only to a temporary directory.
set -eu
home=$(CDPATH='' cd -P -- "$(dirname -- "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
export WITNESSKIT_CACHE=''

# Runs witnesskit with the arguments from $3 on. It must exit with status $1, and print the text $2.
expect() {
  wanted_status=$1 wanted_text=$2 status=0
  shift 2
  "$home/bin/witnesskit" "$@" >"$work/output" 2>&1 || status=$?
  cat "$work/output"
  if [ "$status" != "$wanted_status" ] || ! grep -qF -- "$wanted_text" "$work/output"; then
    echo "smoketest: FAILED: witnesskit $*" >&2
    echo "smoketest: expected '$wanted_text' and status $wanted_status; the status was $status" >&2
    exit 1
  fi
}

expect 0 'witnesskit ' --version

echo '== Java: write the witnesses of the demo, and confirm them'
task=$home/examples/demo/task.yml
expect 0 witness.yml events --events "$home/examples/demo/events.jsonl" --task "$task" \
  --out-dir "$work" --strict
for witness in witness.yml witness.graphml; do
  expect 0 'confirmed: java.lang.AssertionError' validate --witness "$work/$witness" --task "$task"
done

echo '== Java: reject a witness whose run has no bug'
sed 's/WELCOME/NO COUPON/' "$work/witness.yml" >"$work/wrong.yml"
expect 1 'rejected: ' validate --witness "$work/wrong.yml" --task "$task"

if command -v "${CC:-cc}" >/dev/null; then
  echo '== C: write a witness, and confirm it'
  cd "$work"
  cat >answer.c <<'END'
extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);
int main(void) {
  int x = __VERIFIER_nondet_int();
  if (x == 42) {
    reach_error();
  }
  return 0;
}
END
  cat >answer.jsonl <<'END'
{"kind": "header", "version": 2, "producer": {"name": "smoketest", "version": "1"}}
{"kind": "nondet_return", "type": "int", "value": "42", "location": {"file_name": "answer.c", "line": 4}}
{"kind": "target", "location": {"file_name": "answer.c", "line": 6}}
END
  echo 'CHECK( init(main()), LTL(G ! call(reach_error())) )' >unreach-call.prp
  set -- --input answer.c --property unreach-call.prp --data-model LP64
  expect 0 witness.yml events --events answer.jsonl --out-dir c --strict "$@"
  expect 0 'confirmed: ' validate --witness c/witness.yml "$@"
else
  echo '== C: skipped, as there is no C compiler. witnesskit cannot validate C here.'
fi

echo 'smoketest: passed'
