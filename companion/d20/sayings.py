"""What the voice says at a D20 table. Each thing has several wordings, for `voice.vary`.

Most are one sentence with a name or the roll in it, so that little is heard twice in a game.
"""

from typing import Literal

from companion.rules.d20.bands import Hit, Kind

Wordings = tuple[str, ...]

# A roll

STARTS = "{who} starts!", "{who} goes first!", "{who} begins!"
ROLLED = "You rolled {roll}!", "The die says {roll}!"
ROLLS: dict[Hit, Wordings] = {
    "miss": (
        "{roll} is a miss!",
        "Whoosh, {roll} is too low!",
        "Only {roll}, maybe next time!",
        "Oops, {roll} flies past!",
        "No luck with {roll}!",
    ),
    "small": (
        "{roll} is a small hit!",
        "Bop, a small hit with {roll}!",
        "A little poke with {roll}!",
        "Pow, {roll} makes a small hit!",
        "A small hit for that {roll}!",
    ),
    "big": (
        "{roll} is a big hit!",
        "Boom, a big hit with {roll}!",
        "Wow, {roll} makes a big hit!",
    ),
    "lands": (
        "{roll} is a hit!",
        "Pow, {roll} hits!",
        "Right on target with {roll}!",
        "Bam, a hit with {roll}!",
        "That {roll} lands!",
    ),
    "killshot": ("20 is a killshot!", "Wow, 20, a killshot!", "Killshot, nothing stops a 20!"),
}

# What a hit did

TOO_SMALL = "That card is tough!", "Still standing!", "Not quite enough!", "It holds on!"
HP_LEFT = "{hp} HP left!", "Down to {hp} HP!", "Still {hp} HP to go!"
SHIELDED = "A shield breaks!", "Saved by a shield!", "Clang, the shield took that one!"
KNOCKED_OUT: dict[Literal["one_hit", "second_hit", "last_hp", "named", "by_hand"], Wordings] = {
    "one_hit": ("Knocked out in one hit!", "One hit was enough!", "Out with a single blow!"),
    "second_hit": (
        "The second hit knocks that card out!",
        "Two hits, and out!",
        "That hurt card is knocked out!",
        "Hit again, and knocked out!",
        "Down goes the hurt card!",
    ),
    "last_hp": ("That took the last HP!", "No HP left, knocked out!", "Out of HP!"),
    "named": ("{card} is knocked out!", "Down goes {card}!", "Sleep well, {card}!"),
    "by_hand": ("Knocked out!", "Down it goes!", "That card is out!"),
}

# What the voice notices

MISSED_AGAIN = "Missed again!", "Another miss!", "Not again!"
RUN_OF_MISSES = (
    "That is {count} misses in a row, {who}, so give the die a wink!",
    "{count} misses running, {who}, what a sleepy die!",
    "Keep going, {who}, even after {count} misses!",
)
COMEBACK = "What a comeback, {who}!", "{who} has caught up!", "{who} is back in the game!"
LAST_CARD = (
    "This is your last card, {who}!",
    "One card left for {who}!",
    "{who}, everything rests on this last card!",
)
LAST_CARDS = "One card each, this is it!", "Last card against last card!"

# Other moves

RETREATS = "{who} retreats!", "{who} runs for cover!", "{who} slips away!"
SWAPS = "{who} swaps!", "{who} takes a new card!", "A fresh card for {who}!"
NAMED = "Go, {card}!", "Here comes {card}!", "Hello, {card}!"
UNNAMED = "A mystery card!", "Who could that be?"
NOTED = "Got it!", "Thank you!", "Good to know!"
FIXED = "Table fixed!", "All put right!"
LIMITED = "Retreats are limited now!", "Time to stand and fight!"
CARDS_LEFT = "{who} has {cards} left.", "{cards} to go for {who}.", "{who} still has {cards}."
UNDONE = "One step back!", "Back we go!", "Let us go back!"
NEW_KINDS: dict[Kind, str] = {
    "two": "This card has two or more attacks.",
    "one": "This card has one attack, and is not mighty.",
    "mighty": "This card has one attack, and is mighty.",
    "none": "This card has no attack.",
}

# What to do with the real cards

GET_READY = (
    "Shuffle your cards, and flip the top one.",
    "Mix up your cards, then turn the top one over.",
)
COUNT_OUT = (
    "Shuffle your cards, count out {cards}, and flip the top one.",
    "Mix up your cards, take {cards}, then turn the top one over.",
)
TURN_SIDEWAYS = (
    "{who}, turn your card sideways.",
    "Ouch, {who}, lay your card on its side.",
    "Your card is hurt, {who}, so turn it sideways.",
    "{who}, your card needs to lie sideways.",
    "Sideways goes your card, {who}.",
)
TURN_UPRIGHT = (
    "{who}, turn your card upright again.",
    "Stand your card up again, {who}.",
)
BURY = (
    "{who}, put your card in your graveyard, and flip a new one.",
    "Off to the graveyard, {who}, then flip your next card.",
    "{who}, let that card rest in your graveyard, and flip another.",
    "Your card goes to the graveyard, {who}, so flip a new one.",
    "{who}, tuck that card into your graveyard, and flip the next.",
)
PUT_UNDER = (
    "{who}, slide your card under your pile, and flip a new one.",
    "Hide your card under your pile, {who}, then flip the next.",
    "{who}, tuck that card under your pile, and flip another.",
)
UNFLIP = (
    "{who}, put the new card back on your pile, face down.",
    "Your new card goes back on your pile, {who}, face down.",
)
BACK_FROM_THE_GRAVEYARD = (
    "{who}, bring your old card back from the graveyard.",
    "Fetch your old card from the graveyard, {who}.",
)
BACK_FROM_UNDER = (
    "{who}, bring your old card back from under your pile.",
    "Fetch your old card from under your pile, {who}.",
)
BACK_ON_THE_PILE = (
    "{who}, put the last card in your graveyard back on your pile, face down.",
    "The last card in your graveyard goes back on your pile, {who}, face down.",
)

# What the table wants

ROLL_NOW = (
    "{who}, roll the die!",
    "Your turn, {who}!",
    "Go on, {who}, roll!",
    "Over to you, {who}!",
    "{who}, give the die a roll!",
    "Now you, {who}!",
    "Ready, {who}, and roll!",
)
OR_SWAP = "Or tap Swap, for your own next card.", "You may swap your card first, for free."
WHICH_KIND = (
    "{who}, how many attacks are on your card?",
    "Count your card’s attacks, {who}.",
    "{who}, has your card one attack, or more?",
    "How many attacks can you see, {who}?",
    "{who}, tap the card with as many attacks as yours.",
)
WHICH_CARD = (
    "{who}, which card is yours?",
    "Find your card here, {who}.",
    "{who}, tap the card that you flipped.",
    "Who is fighting for you, {who}?",
    "{who}, who came out of your pile?",
)
IS_IT_ENOUGH: dict[Hit, Wordings] = {
    "small": (
        "{who}, is your smallest attack as big as the HP on the other card?",
        "Does your smallest attack reach the other card’s HP, {who}?",
        "{who}, is your lowest attack number as high as their HP?",
        "Look at your smallest attack, {who}: is it as big as their HP?",
        "{who}, can your smallest attack match their HP?",
    ),
    "big": (
        "{who}, is your biggest attack as big as the HP on the other card?",
        "Does your biggest attack reach the other card’s HP, {who}?",
        "{who}, can your biggest attack match their HP?",
    ),
    "lands": (
        "{who}, is your attack as big as the HP on the other card?",
        "Does your attack reach the other card’s HP, {who}?",
        "{who}, can your attack match their HP?",
    ),
}
TAP_THE_ATTACK: dict[Hit, Wordings] = {
    "small": (
        "{who}, tap the smallest attack number on your card.",
        "Find your smallest attack number, {who}.",
        "{who}, what number has your smallest attack?",
    ),
    "big": (
        "{who}, tap the biggest attack number on your card.",
        "Find your biggest attack number, {who}.",
        "{who}, what number has your biggest attack?",
    ),
    "lands": (
        "{who}, tap the attack number on your card.",
        "Find your attack number, {who}.",
        "{who}, what number has your attack?",
    ),
}
TAP_THE_HP = (
    "{who}, tap the HP at the top of the other card.",
    "Find the other card’s HP, {who}.",
    "{who}, what number is at the top of the other card?",
)
IS_IT_WEAK = (
    "{who}, is the other card weak to your card’s sign?",
    "{who}, does the other card’s Weakness show your card’s sign?",
    "Is your card’s sign the other card’s Weakness, {who}?",
)
LOOK_FOR_WEAKNESS = (
    "If the two signs are the same, the attack counts double.",
    "Remember, the same sign as the Weakness doubles the attack.",
    "Check the Weakness too, since the same sign counts double.",
)
DOUBLED = "Weakness makes this attack count double.", "This attack counts double, for Weakness."
LAST_ROUND = "Last round, one more turn each!", "Nearly bedtime, just one more turn each!"
LAST_TURN = "Last round, one more turn for {who}!", "The very last turn goes to {who}!"

# The robot

ROBOT_ROLLS_NOW = (
    "Beep, my turn!",
    "Now me, boop!",
    "Robot rolling!",
    "Whirr, here I go!",
    "Shaking my die!",
    "Click, clack, my go!",
    "Watch this!",
)
ROBOT_MISSES = (
    "Beep, my {roll} is too low!",
    "Bzzt, only {roll}!",
    "Oh bolts, just {roll}!",
    "Error, {roll} is a miss!",
    "Clunk, I missed with {roll}!",
)
ROBOT_HITS = (
    "Boop, my {roll} hits!",
    "Zap, a hit with {roll}!",
    "Ding, I rolled {roll}!",
    "Beep beep, {roll} is a hit!",
    "Target found with {roll}!",
)
ROBOT_MISSED_AGAIN = "Beep. Missed again!", "Bzzt. Another miss!", "Clunk. Not again!"
ROBOT_RUN_OF_MISSES = (
    "That is {count} misses in a row, so I need oil!",
    "{count} misses running, where is my screwdriver?",
    "Beep, {count} misses, and I keep going!",
)
ROBOT_IS_HURT = (
    "Ouch, my bolts!",
    "Beep, that tickles!",
    "Clang, my card is hurt!",
    "Bzzt, you got me!",
    "Oh no, a dent!",
)
ROBOT_RETREATS = "Beep, I retreat!", "Whirr, time to hide!"
ROBOT_SWAPS = "Beep, I swap!", "Click, a new card for me!"
ROBOT_LAST_CARD = "Beep, my last card!", "Uh oh, only one card left in me!"
IS_THE_ROBOT_ENOUGH = (
    "{who}, is {attack} as big as the HP on your card?",
    "Does my {attack} reach your card’s HP, {who}?",
    "{who}, can my {attack} match your HP?",
)
TAP_YOUR_HP = (
    "{who}, tap the HP at the top of your card.",
    "Find your own card’s HP, {who}.",
    "{who}, what number is at the top of your card?",
)
ARE_YOU_WEAK = (
    "{who}, is your card weak to {sign}?",
    "Does your card’s Weakness show {sign}, {who}?",
)
LOOK_FOR_ROBOTS_SIGN = (
    "If your card is weak to {sign}, my attack counts double.",
    "My attack counts double on a card that is weak to {sign}.",
)
