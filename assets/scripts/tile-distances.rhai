// A turn moves 12 tiles by one place each, so it takes
// at most 12 off the sum of their distances.
fn estimate(state) {
    let sum = 0;
    for tile in state.tiles {
        sum += tile.distance;
    }
    (sum / 12.0).ceiling()
}
