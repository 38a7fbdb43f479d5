//! How the record is marked, and what this run changes of that.

use itertools::{Itertools, chain};

use super::{Enrolled, FLAGS, Notices, RecordError, SettingValues};

/// The setting that holds the header of the column that gets the grades.
const COLUMN: &str = "column";

impl Enrolled {
    /// Names each setting that differs from the last published run's. Stores `flags` at once, so that an
    /// interrupted run goes on under the same ones.
    pub fn note_settings(
        &mut self,
        mut settings: SettingValues,
        flags: Option<&str>,
        notices: &mut Notices,
    ) -> Result<(), RecordError> {
        settings.extend((self.plan.as_ref()).map(|plan| (COLUMN.into(), plan.header().into())));
        let index = &mut self.store.index;
        let earlier = &index.settings;
        if let (Some(old), Some(new)) = (earlier.get(COLUMN), settings.get(COLUMN))
            && old != new
        {
            notices.warnings.push(format!(
                "\"{new}\" is about to get the whole record's grades, which went to \"{old}\" before; for \
                 another assignment, use another --out"
            ));
        }
        let names = chain(earlier.keys(), settings.keys()).unique();
        for name in names.filter(|_| !earlier.is_empty()) {
            let [old, new] =
                [earlier, &settings].map(|all| all.get(name).map_or("none", String::as_str));
            if old != new {
                notices.facts.push(format!("{name}: was {old}, now {new}"));
            }
        }
        index.settings = settings;
        flags.map_or(Ok(()), |text| {
            self.store.folder.write(FLAGS, text.as_bytes())
        })
    }
}
