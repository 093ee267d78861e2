"""ICE-CIG2011 (Thawonmas, Murakami and Sato 2011), which learns tactics from a teacher and judges."""
