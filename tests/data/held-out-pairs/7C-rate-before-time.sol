// A helper divides the salary to a per-second rate before it is multiplied; the fix multiplies first.
pragma solidity 0.8.39;

library Wages {
    struct Post { uint256 yearly; uint256 since; }

    function perSecond(Post storage p) internal view returns (uint256) { //-
        return p.yearly / 365 days; //-
    } //-

    function earned(Post storage p) internal view returns (uint256) {
        uint256 worked = block.timestamp - p.since;
        return perSecond(p) * worked; //-
        return p.yearly * worked / 365 days; //+
    }
}

contract Payroll {
    using Wages for Wages.Post;
    address public immutable employer = msg.sender;
    mapping(address => Wages.Post) private posts;

    function hire(address worker, uint256 yearlyCents) external {
        require(msg.sender == employer, "not employer");
        posts[worker] = Wages.Post(yearlyCents, block.timestamp);
    }

    function earnedCents(address worker) external view returns (uint256) {
        return posts[worker].earned();
    }
}
