// A move changes only x or only y. So a token that shares
// no row or column with a target needs two moves at least.
fn estimate(state) {
    let best = 2;
    for token in state.tokens {
        for target in state.targets {
            let moves = 0;
            if token.x != target.x { moves += 1; }
            if token.y != target.y { moves += 1; }
            best = min(best, moves);
        }
    }
    best
}
