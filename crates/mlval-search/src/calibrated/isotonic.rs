use super::Point;

/// Straight lines between knots of score and probability, and level beyond the ends.
pub(crate) struct Isotonic(Vec<(f64, f64)>);

/// A run of scores that share one probability.
struct Block {
    low: f64,
    high: f64,
    hits: f64,
    weight: f64,
}

impl Block {
    fn rate(&self) -> f64 {
        self.hits / self.weight
    }
}

impl Isotonic {
    /// Pools adjacent violators. There is at least one point.
    pub(super) fn fit(mut points: Vec<Point>) -> Self {
        points.sort_by(|a, b| a.score.total_cmp(&b.score));
        let mut blocks: Vec<Block> = Vec::new();
        for tie in points.chunk_by(|a, b| a.score == b.score) {
            let mut block = Block {
                low: tie[0].score,
                high: tie[0].score,
                hits: tie.iter().map(|p| f64::from(p.hit) * p.weight).sum(),
                weight: tie.iter().map(|p| p.weight).sum(),
            };
            while let Some(before) = blocks.pop_if(|before| before.rate() >= block.rate()) {
                block.low = before.low;
                block.hits += before.hits;
                block.weight += before.weight;
            }
            blocks.push(block);
        }
        let ends = |block: &Block| [(block.low, block.rate()), (block.high, block.rate())];
        Self(blocks.iter().flat_map(ends).collect())
    }

    pub(super) fn at(&self, score: f64) -> f64 {
        let knots = &self.0;
        match knots.partition_point(|&(knot, _)| knot <= score) {
            0 => knots[0].1,
            after if after == knots.len() => knots[after - 1].1,
            after => {
                let ((x0, y0), (x1, y1)) = (knots[after - 1], knots[after]);
                (y0 + (score - x0) / (x1 - x0) * (y1 - y0)).min(y1)
            }
        }
    }
}
