// Every form of literal, comment and name.
pragma solidity ^0.8.0;

/**/ /***/ /* /* not nested */ /// @title Literals
contract Literals {
    uint $;
    uint _$9;
    uint __;
    uint uint7;
    uint int264;
    uint bytes33;
    uint bytes0;
    uint fixed7x1;
    uint hexagon;
    uint unicodes;

    function names() public view returns (uint) {
        return $ + _$9 + __ + uint7 + int264 + bytes33 + bytes0 + fixed7x1 + hexagon/**/+/* // */unicodes;
    }

    function numbers() public pure returns (uint x, int y) {
        x = 0;
        x = 1_000_000;
        x = 0xaB_cD;
        x = 0x0;
        x = 1e3;
        x = 1E3;
        x = 1_0e1_0;
        x = 1.5e1;
        x = .5e1;
        x = 1_0.2_5e2;
        x = 200e-2;
        x = 0e0;
        x = 0.0;
        x = 0x1e+1;
        x = 115792089237316195423570985008687907853269984665640564039457584007913129639935;
        y = -2 ** 255;
    }

    function units() public pure returns (uint) {
        return 1 wei + 2 gwei + 0.5 ether + 1e2 seconds + 1.5 minutes + 1 hours + 1_0 days + .5 weeks;
    }

    function folded() public pure returns (uint x, int y) {
        x = 2 ** 800 / 2 ** 799;
        x = 1 / 3 * 3;
        x = 2 ** -2 * 8;
        x = 7.5 % 2 * 2;
        x = (1 << 300) >> 299;
        x = 0xf0 & 0x3c | 1 ^ 2;
        y = -7 % 3;
        y = -7 >> 1;
        y = ~5 & -2;
        y = (-1) ** 1001;
        x = 0 ** 0;
    }

    function strings() public pure returns (string memory s, bytes memory b, bytes2 two) {
        s = "";
        s = '';
        s = "it's" 'a "quote"';
        s = "\\ \' \" \n \r \t \x7f \u20ac";
        s = "// not a comment /* nor this */";
        s = "one \
line";
        s = unicode"é" unicode'😃\n';
        b = hex"";
        b = hex'00ff' hex"AB_cd_0102";
        b = "\xff\x00";
        two = hex"01";
        two = 0x0102;
        two = 0;
    }

    function others() public pure returns (bool, address, bytes20) {
        address spaced = 0x0000_0000_0000_0000_0000_0000_0000_0000_0000_dEaD;
        return (true != false, spaced, bytes20(0x000000000000000000000000000000000000dEaD));
    }
}
