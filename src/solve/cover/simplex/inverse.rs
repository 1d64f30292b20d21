//! The inverse of the square matrix in which the tight rows meet the basic columns. It says how
//! each basic column moves with the slack of each tight row.

#[derive(Default)]
pub(super) struct Inverse {
    /// One vector for each tight row, with an entry for each basic column.
    responses: Vec<Vec<f64>>,
}

impl Inverse {
    /// How the combination `basics` of basic columns moves with each tight row.
    pub fn row(&self, basics: &[(usize, f64)], into: &mut Vec<(usize, f64)>) {
        into.clear();
        for (tight, response) in self.responses.iter().enumerate() {
            let rate: f64 = basics.iter().map(|&(basic, a)| a * response[basic]).sum();
            if rate.abs() > super::ZERO {
                into.push((tight, rate));
            }
        }
    }

    /// How each basic column moves with the combination `tights` of tight rows.
    pub fn column(&self, tights: &[(usize, f64)], into: &mut Vec<f64>) {
        into.clear();
        into.resize(self.responses.len(), 0.0);
        for &(tight, factor) in tights {
            add_multiple(into, factor, &self.responses[tight]);
        }
    }

    /// The first half of an exchange, given the `row` of the variable that leaves the basis, the
    /// `column` of the one that enters, and the `pivot` where these meet. In the same pass it finds
    /// the `products` of `row` with the row that each basic column had.
    pub fn eliminate(
        &mut self,
        row: &[(usize, f64)],
        column: &[f64],
        pivot: f64,
        products: &mut Vec<f64>,
    ) {
        products.clear();
        products.resize(self.responses.len(), 0.0);
        for &(tight, rate) in row {
            let factor = -rate / pivot;
            let entries = self.responses[tight].iter_mut().zip(column);
            for ((entry, change), product) in entries.zip(products.iter_mut()) {
                *product += rate * *entry;
                *entry += factor * change;
            }
        }
    }

    /// The second half. `basic` and `tight` are the two variables' places here, if they have one.
    /// Places change as by `push` and `swap_remove`.
    pub fn exchange(
        &mut self,
        (basic, row): (Option<usize>, &[(usize, f64)]),
        (tight, column): (Option<usize>, &[f64]),
        pivot: f64,
    ) {
        let size = self.responses.len();
        let new_response = || column.iter().map(|rate| rate / pivot).collect();
        match (basic, tight) {
            (Some(basic), Some(tight)) => {
                self.responses.swap_remove(tight);
                for response in &mut self.responses {
                    response.swap_remove(basic);
                }
            }
            (None, Some(tight)) => self.responses[tight] = new_response(),
            (Some(basic), None) => self.set_row(basic, row, pivot),
            (None, None) => {
                self.responses.push(new_response());
                self.responses.iter_mut().for_each(|each| each.push(0.0));
                self.set_row(size, row, pivot);
                self.responses[size][size] = 1.0 / pivot;
            }
        }
    }

    fn set_row(&mut self, basic: usize, row: &[(usize, f64)], pivot: f64) {
        for &(tight, rate) in row {
            self.responses[tight][basic] = -rate / pivot;
        }
    }
}

pub(super) fn add_multiple(total: &mut [f64], factor: f64, vector: &[f64]) {
    for (total, entry) in total.iter_mut().zip(vector) {
        *total += factor * entry;
    }
}
