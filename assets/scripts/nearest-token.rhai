// A token's distance is the moves that it would need if it
// could stop anywhere. Some token must get to a target.
fn estimate(state) {
    let best = state.width * state.height;
    for token in state.tokens {
        best = min(best, token.distance);
    }
    best
}
