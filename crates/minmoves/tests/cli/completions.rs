//! The completion scripts, in their shells.

use crate::support::{Feed, run, shell};

#[test]
fn each_script_names_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&format!("completions {shell}")).clean().contains("distance"));
    }
}

#[test]
fn bash_offers_puzzles_and_options_and_otherwise_leaves_it_to_file_names() {
    for (line, offered) in [
        ("judge g", "grid"),
        ("judge grid --s", "--strict"),
        ("judge grid --color n", "never"),
        ("judge grid ''", ""),
        ("check hash in.txt ''", ""),
    ] {
        let script = format!(
            r#"source <(minmoves completions bash)
            COMP_WORDS=(minmoves {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            [[ $(complete -p minmoves) =~ -o\ default.*-F\ ([a-z_]+) ]] &&
                ${{BASH_REMATCH[1]}} minmoves "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}" &&
                echo -n "${{COMPREPLY[*]}}""#
        );
        assert_eq!(shell(&script).feed("").clean(), offered, "{line}");
    }
}

#[test]
#[ignore = "needs fish"]
fn fish_offers_puzzles_and_then_files() {
    for (line, offered) in [("solve g", "grid\n"), ("judge grid Cargo.t", "Cargo.toml\n")] {
        let script = format!("minmoves completions fish | source; complete -C 'minmoves {line}'");
        assert_eq!(shell("fish --no-config").feed(&script).clean(), offered);
    }
}
