// The pragma allows a range of compilers; the fix pins one with an equals sign.
pragma solidity >=0.8.20 <=0.8.39; //-
pragma solidity =0.8.39; //+

library Bits {
    function flip(uint256 word, uint8 bit) internal pure returns (uint256) {
        return word ^ (uint256(1) << bit);
    }
}

contract ConsentFlags {
    using Bits for uint256;
    mapping(address => uint256) private flags;
    event Toggled(address indexed patient, uint8 purpose);

    function toggle(uint8 purpose) external {
        flags[msg.sender] = flags[msg.sender].flip(purpose);
        emit Toggled(msg.sender, purpose);
    }

    function allows(address patient, uint8 purpose) external view returns (bool) {
        return (flags[patient] >> purpose) & 1 == 1;
    }

    function anyConsent(address patient) external view returns (bool) {
        return flags[patient] != 0;
    }
}
