//! The handlers that an entity can have.

use super::bits::{Bits, words_for};

macro_rules! handlers {
    ($($variant:ident $name:literal $($details_at:literal)?,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Handler {
            $($variant),+
        }

        impl Handler {
            pub const ALL: &[Handler] = &[$(Handler::$variant),+];

            pub fn name(self) -> &'static str {
                match self {
                    $(Handler::$variant => $name),+
                }
            }

            /// Which parameter, counting `self` as 1, is an impact or a contact: costly, and often not taken.
            pub fn details_at(self) -> Option<u8> {
                match self {
                    $(Handler::$variant => None$(.or(Some($details_at)))?),+
                }
            }
        }
    };
}

handlers! {
    Spawn "on_spawn",
    Destroy "on_destroy",
    Reload "on_reload",
    Update "on_update",
    PostUpdate "on_post_update",
    Outside "on_outside",
    Begin "on_begin",
    End "on_end",
    Land "on_land" 2,
    Wall "on_wall" 2,
    Ceiling "on_ceiling" 2,
    PreSolid "on_pre_solid",
    Interact "on_interact",
    Crush "on_crush",
    Water "on_water",
    Enter "on_enter" 3,
    Stay "on_stay" 3,
    Collide "on_collide" 3,
    CollidedBy "on_collided_by" 3,
    Exit "on_exit",
    PreHit "on_pre_hit",
    Deflect "on_deflect" 3,
    Hit "on_hit" 3,
    PreDamage "on_pre_damage",
    Damage "on_damage",
    Death "on_death",
    ClipFrame "on_clip_frame",
    ClipEvent "on_clip_event",
    ClipEnd "on_clip_end",
    Draw "on_draw",
}

pub type HandlerSet = Bits<{ words_for(Handler::ALL.len()) }>;

impl From<Handler> for usize {
    #[inline]
    fn from(handler: Handler) -> usize {
        handler as usize
    }
}
