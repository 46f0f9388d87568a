// The same nested storage value is read four times; the fix reads it once.
pragma solidity 0.8.39;

contract Ranks {
    mapping(uint256 => mapping(address => uint256)) private score;
    address public immutable referee = msg.sender;

    function record(uint256 season, address who, uint256 v) external {
        require(msg.sender == referee, "referee");
        score[season][who] = v;
    }

    function bonus(uint256 season, address who) external view returns (uint256) {
        return _bonus(score[season], who);
    }

    function _bonus(mapping(address => uint256) storage table, address who) private view returns (uint256) {
        if (table[who] < 100) return 0; //-
        if (table[who] < 1000) return table[who] * 2; //-
        return table[who] * 3; //-
        uint256 s = table[who]; //+
        if (s < 100) return 0; //+
        if (s < 1000) return s * 2; //+
        return s * 3; //+
    }
}
