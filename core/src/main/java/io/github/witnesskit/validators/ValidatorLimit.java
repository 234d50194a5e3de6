package io.github.witnesskit.validators;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;

/**
 * The table of what the YAML format allows and a validator cannot use. A row says who, and what to
 * do in its place. docs/reference/validators.md has the same table.
 *
 * <p>The facts are from the sources of CPAchecker, ESBMC and Goblint of August 2026, Theta's branch
 * for 2027 and Ultimate of October 2024, from NITWIT 4's documents of October 2026, and from runs
 * of Witch's front end.
 */
public enum ValidatorLimit {
  // C: versions
  LATER_VERSION(
      "CPAchecker reads only the versions 2.0 and 2.1, and a later copy of it 2.2",
      "write 2.1 if the witness has no threads, leak or predicates, and say which part of memory safety is violated"),
  DEMO_VERSION(
      "SV-COMP 2027 has version 2.4 for C only in demo mode, where it scores nothing",
      "write an earlier version, without predicates, \\canAccess and \\separated"),

  // C: violations
  BRANCHING_AT_CONDITIONAL(
      "CPAchecker and Theta cannot use a branching at a ?",
      "state the condition as an assumption before its statement, or leave it out"),
  BRANCHING_AT_SWITCH(
      "CPAchecker and Theta cannot use a branching at a switch",
      "state the value as an assumption before the switch, or leave it out"),
  FUNCTION_ENTER(
      "CPAchecker cannot use a function_enter", "leave it out, unless it starts a thread"),
  RETURN_WITHOUT_COLUMN(
      "CPAchecker cannot use a function_return without a column", "give the column of the call"),
  AVOID("Theta ignores a waypoint to avoid", "say which way the run does go"),
  TWO_TARGETS(
      "NITWIT 4 and Witch cannot use two targets",
      "a data race needs both, so rely on another validator"),
  CYCLE("NITWIT 4 cannot use a cycle", "non-termination needs one, so rely on another validator"),
  THREADS("NITWIT 4 cannot use threads", "leave them out if the violation needs no schedule"),
  ASSUMPTIONS_IN_A_ROW(
      "validators differ on assumptions in a row at one statement: NITWIT 4, Ultimate and ESBMC read one visit, and Witch several",
      "join those of one visit with &&, and put another waypoint between two visits"),

  // C: proofs
  INVARIANT_WITHOUT_COLUMN(
      "CPAchecker cannot use an invariant without a column", "give the column"),
  CONTRACT(
      "CPAchecker fails on the whole file if it has a contract", "state invariants in its place"),
  CONTRACT_OF_ONE_CLAUSE(
      "Goblint cannot use a contract with only one clause", "give the other one as 1"),
  GHOSTS(
      "CPAchecker and Theta fail on the whole file if it has ghosts",
      "leave them out, with the claims about them, if the proof can do without"),
  PREDICATES(
      "CPAchecker and Theta fail on the whole file if it has predicates",
      "write the definition in place of each call"),
  LOOP_TRANSITION(
      "Theta, Goblint and Ultimate cannot use a transition invariant",
      "leave it out unless the proof is of termination"),
  LOCATION_TRANSITION(
      "CPAchecker, Theta, Goblint and Ultimate cannot use a transition invariant at a location",
      "state it at the loop, where CPAchecker can"),
  INDUCTIVE("Goblint cannot use the label inductive", "leave the label out"),

  // Java
  LONG_FILE(
      "JLiSA-Wit reads no witness of more than " + ValidatorLimit.JLISA_WIT_CHARS + " characters",
      "shrink it"),
  CAUGHT_ASSERTION(
      "the program may catch the AssertionError here, and JLiSA-Wit confirms only an uncaught one",
      "prefer a run in which it is not caught"),
  CALL_OVER_LINES(
      "this ) is below its (, so JLiSA-Wit matches neither this value nor any later one",
      "put the call on one line, if the program is yours");

  /** See {@link #LONG_FILE}. */
  public static final int JLISA_WIT_CHARS = 3 << 20;

  private final String limit;
  private final String advice;

  ValidatorLimit(String limit, String advice) {
    this.limit = limit;
    this.advice = advice;
  }

  /** A note, as another validator may confirm the witness; a warning if it cannot score at all. */
  public Diagnostic at(Place place) {
    Severity severity = this == DEMO_VERSION ? Severity.WARNING : Severity.NOTE;
    return new Diagnostic(severity, Code.VALIDATOR_LIMIT, place, limit + "; " + advice);
  }
}
