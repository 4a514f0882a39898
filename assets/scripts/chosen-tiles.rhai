// `turns_for` gives the fewest turns that bring some tiles home,
// if no others matter. A solution brings every tile home, so it
// is never shorter. The largest of several such is safe too.
fn estimate(state) {
    let most = state.turns_for("NP 30-0 60-0 150-0 30-90");
    most = max(most, state.turns_for("NP 30-90 60-90 150-90 30-0"));
    most = max(most, state.turns_for("90-0 90-30 90-60 90-150 60-0"));
    most = max(most, state.turns_for("90-0 120-0 150-0 60-0 90-30"));
    most = max(most, state.turns_for("90-90 90-120 90-150 90-60 60-90"));
    max(most, state.turns_for("90-90 120-90 150-90 60-90 90-60"))
}
